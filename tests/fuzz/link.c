/* A link as it is pasted or, if the input starts with a brace, what one holds. One that opens stays
 * in its folder, opens there again, and can be shared on; one that does not leaves nothing. */
#include "format/envelope.h"
#include "match/share.h"
#include "platform/file.h"
#include "support/fuzz.h"
#include "support/scratch.h"

FUZZ_AS_JSON

static void share_on(const Share *share)
{
    Fault fault;
    Share again = {.recipe = share->recipe, .setup = share->setup};
    char *link = share_write(&again, NULL, &fault);
    if (!link) {
        fuzz_check_fault(&fault);
        return;
    }
    Share *third = share_open(link, &fault);
    REQUIRE(third);
    Ruleset *ruleset = ruleset_load(&third->recipe, &fault);
    REQUIRE(ruleset);
    ruleset_free(ruleset);
    share_free(third);
    free(link);
}

static void check(const Share *share, const char *link)
{
    Fault fault;
    char real[PATH_MAX];
    REQUIRE(scratch_count("data/mino") == 1 && scratch_count("data/mino/links") == 1);
    for (const char *const *file = share->files; *file; file++)
        REQUIRE(file_real(*file, real) && strncmp(real, share->folder, strlen(share->folder)) == 0);
    Share *again = share_open(link, &fault);
    REQUIRE(again && strcmp(again->folder, share->folder) == 0);
    share_free(again);
    share_on(share);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Fault fault;
    char *text = fuzz_text(data, size);
    char *sealed = *text == '{' ? envelope_seal("", text, &fault) : NULL;
    REQUIRE(scratch_open(NULL) == 0);
    Share *share = share_open(sealed ? sealed : text, &fault);
    if (share) {
        check(share, sealed ? sealed : text);
    } else {
        fuzz_check_fault(&fault);
        REQUIRE(!file_exists(scratch_path("data")));
    }
    share_free(share);
    scratch_close(NULL);
    free(sealed);
    free(text);
    return 0;
}
