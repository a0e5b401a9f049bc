#!/usr/bin/env bash
# Prints the template for translators: the text of the window and its web page, and that of the shipped scripts.
set -euo pipefail
cd "$(dirname "$0")/../../.."
export LC_ALL=C
here=src/ui/words

mapfile -t sources < <(find src/ui src/match src/format -name '*.c' | sort)
mapfile -t scripts < <(find scripts -name '*.lua' ! -path '*/engine/*' ! -path '*/types/*' | sort)

window() {
    xgettext --from-code=UTF-8 --add-comments=TRANSLATORS: --package-name=Mino --output=- \
        -k -k_ -kN_ -kC_:1c,2 -kP_:1,2 -kmatch_set_practice:2 \
        --flag=app_say:2:c-format --flag=app_warn:2:c-format "${sources[@]}" |
        sed 's/charset=CHARSET/charset=UTF-8/'
}

# xgettext cannot read TypeScript, so the texts of _() and caption() are picked out for it.
page() {
    find src/web/page -name '*.ts' | sort | xargs perl -0777 -ne 'print "_($2);\n" while
        /\b(?:N?_\(|caption\((?:[^(),]|(\((?:[^()]|(?1))*\)))*,)\s*("(?:\\.|[^"\\])*")/g' |
        xgettext --from-code=UTF-8 --language=C --package-name=Mino --output=- --no-location -k_ - |
        sed 's/charset=CHARSET/charset=UTF-8/'
}

msgcat --use-first --no-wrap <(window) <(page) "$here/composed.pot" \
    <(awk -f "$here/scripts.awk" "$here/composed.pot" "${scripts[@]}" | msguniq --use-first)
