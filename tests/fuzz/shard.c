/* A shard of a simulation: merged, and reported in every form. */
#include "lab/sim/shard.h"
#include "lab/sim/report.h"
#include "support/fuzz.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    Fault fault;
    Results results = {0};
    if (shard_merge((const char *[]){fuzz_file(data, size), NULL}, &results, &fault)) {
        FILE *out = fopen("/dev/null", "w");
        json_t *summary = report_summary(&results);
        REQUIRE(summary && report_text(summary, out) && report_csv(&results, out) &&
                report_html(&results, summary, out));
        json_decref(summary);
        fclose(out);
    } else {
        fuzz_check_fault(&fault);
    }
    results_clear(&results);
    return 0;
}
