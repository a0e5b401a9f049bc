/* mino link: makes a link, or unpacks one. */
#include "cli/link.h"

#include "cli/seats.h"
#include "core/text.h"
#include "format/envelope.h"
#include "match/replay.h"
#include "platform/file.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

bool link_given(const char *word)
{
    if (!word || file_exists(word))
        return false;
    return share_marked(word) || strncmp(word, "http://", 7) == 0 ||
           strncmp(word, "https://", 8) == 0 ||
           (*word == '@' && (strcmp(word, "@-") == 0 || file_exists(word + 1)));
}

/* The first flag that was given and is not in the list, or NULL. */
static const char *stray_flag(const Args *args, const char *const *allowed)
{
    for (const Flag *flag = args->command->flags; flag->name; flag++) {
        const char *const *each = allowed;
        while (*each && strcmp(*each, flag->name) != 0)
            each++;
        if (!*each && args_value(args, flag->name))
            return flag->name;
    }
    return NULL;
}

Status link_unpack(const Args *args, const char *const *allowed, Share **share)
{
    Fault fault;
    const char *word = args->operands[0];
    const char *stray = stray_flag(args, allowed);
    *share = NULL;
    if (stray)
        return cli_usage(args,
                         "--%s does not go with a link, which plays as it was sent. `mino link "
                         "LINK` gives a stack to use in its place",
                         stray);
    char *text = *word == '@' ? file_read(word + 1, ENVELOPE_MAX_PASTE, &fault) : NULL;
    if (text || *word != '@')
        *share = share_open(text ? text : word, &fault);
    free(text);
    return *share ? STATUS_OK : cli_fail(&fault);
}

/* ---- Saying what one holds */

static json_t *texts_json(const char *const *texts)
{
    json_t *list = json_array();
    for (; texts && *texts; texts++)
        json_array_append_new(list, cli_text_json(*texts, false));
    return list;
}

static json_t *share_json(const Share *share)
{
    char seed[24];
    snprintf(seed, sizeof seed, "%" PRIu64, share->setup.seed);
    json_t *rivals = json_array();
    for (const Rival *rival = share->rivals; rival < share->rivals + share->rival_count; rival++)
        json_array_append_new(rivals, json_string(rival->bot ? rival->bot : "human"));
    return json_pack(
        "{so so so so ss? so so so so so si si so}", "folder", cli_text_json(share->folder, true),
        "files", texts_json(share->files), "rules", cli_text_json(share->recipe.stack, true), "set",
        texts_json(share->recipe.sets), "seed", share->seeded ? seed : NULL, "board",
        cli_text_json(share->board_path, true), "queue", cli_text_json(share->setup.queue, true),
        "vs", rivals, "vs_rules", cli_text_json(share->rival_recipe.stack, true), "vs_set",
        texts_json(share->rival_recipe.sets), "lag", share->lag, "first_to",
        share->first_to > 1 ? share->first_to : 1, "replay",
        cli_text_json(share->replay_path, true));
}

static void print_value(const char *key, const json_t *value)
{
    char line[sizeof(Fault)];
    json_int_t usual = strcmp(key, "first_to") == 0;
    for (size_t i = 0; i < json_array_size(value); i++)
        print_value(i == 0 ? key : "", json_array_get(value, i));
    if (json_is_string(value)) {
        text_copy(line, sizeof line, json_string_value(value));
        printf("%-10s%s\n", key, line);
    } else if (json_integer_value(value) > usual) {
        printf("%-10s%d\n", key, (int)json_integer_value(value));
    }
}

static Status show(const Args *args)
{
    Share *share = NULL;
    Status status = link_unpack(args, (const char *[]){"json", NULL}, &share);
    json_t *json = share ? share_json(share) : NULL;
    share_free(share);
    if (!json)
        return status ? status : cli_out_of_memory();
    if (args_value(args, "json")) {
        cli_print_json(json);
        return STATUS_OK;
    }
    const char *key = NULL;
    json_t *value = NULL;
    json_object_foreach(json, key, value)
    {
        print_value(key, value);
    }
    json_decref(json);
    return STATUS_OK;
}

/* ---- Making one */

static Status print_link(const Args *args, Share *share)
{
    Fault fault;
    share->files = args_all(args, "with");
    char *link = share_write(share, args_value(args, "site"), &fault);
    if (!link)
        return cli_fail(&fault);
    if (args_value(args, "json"))
        cli_print_json(json_pack("{so}", "link", cli_text_json(link, true)));
    else
        puts(link);
    free(link);
    return STATUS_OK;
}

static Status take_seats(const Args *args, const Rules *rules, Share *share)
{
    int seats = 0;
    int64_t first_to = 1;
    BotOptions pace = {0};
    Status status = seats_count(args, &seats);
    status = status ? status : seats_flags(args, rules->rate, &pace);
    if (status || !args_integer(args, "first-to", 1, SHARE_ROUNDS_MAX, &first_to))
        return STATUS_USAGE;
    for (const char *const *flag = (const char *[]){"first-to", "lag", "hands", NULL}; *flag;
         flag++)
        if (seats == 1 && args_value(args, *flag))
            return cli_usage(args, "--%s is for a match: add a seat with --vs", *flag);
    for (const char *const *who = args_all(args, "vs"); *who; who++)
        share->rivals[share->rival_count++] =
            (Rival){strcmp(*who, "human") == 0 ? NULL : *who, pace.hands};
    share->rival_recipe.stack = args_value(args, "vs-rules");
    share->first_to = (int)first_to;
    return seats_lag(args, rules->rate, &share->lag);
}

static Status link_to_game(const Args *args, const Ruleset *ruleset, Setup setup,
                           const void *request)
{
    (void)request;
    Share share = {*ruleset_recipe(ruleset), setup, .seeded = args_value(args, "seed")};
    Status status = take_seats(args, ruleset_rules(ruleset), &share);
    return status ? status : print_link(args, &share);
}

static Status link_to_replay(const Args *args, const char *path)
{
    const char *stray = stray_flag(args, (const char *[]){"replay", "with", "site", "json", NULL});
    if (stray || args->count > 0)
        return cli_usage(args, "a replay has its own rules and start, so %s%s does not go with it",
                         stray ? "--" : "", stray ? stray : "RULES");
    Fault fault;
    Match *match = replay_read(path, &fault);
    if (!match)
        return cli_fail(&fault);
    Status status =
        print_link(args, &(Share){*ruleset_recipe(match_ruleset(match, 0)), .replay_path = path});
    match_free(match);
    return status;
}

static Status run(const Args *args)
{
    if (link_given(args->operands[0]))
        return show(args);
    const char *replay = args_value(args, "replay");
    return replay ? link_to_replay(args, replay) : cli_work(args, link_to_game, NULL);
}

const Command link_command = {
    .name = "link",
    .operands = "[RULES | LINK]",
    .summary = "Make a link to share, or unpack one",
    .details =
        "A link holds your own scripts, and opens in a browser or with `mino play LINK`.\n"
        "Given a link, or @FILE with one in it, this says what it holds and where that went.\n"
        "\n"
        "  mino link guideline+sprint --set board.width=6\n"
        "  mino link guideline+versus --vs level3 --first-to 3\n",
    .max_operands = 1,
    .flags =
        (const Flag[]){FLAG_SEED,
                       FLAG_QUEUE,
                       FLAG_BOARD,
                       FLAG_SET,
                       {"vs", "WHO", "add a seat, for a shipped bot or human; may be repeated"},
                       FLAG_VS_RULES,
                       {"first-to", "N", "the rounds that it takes to win a match (1)"},
                       FLAG_LAG,
                       {"hands", "N", "the bots' presses a second (their own, or else 8)"},
                       {"replay", "FILE", "share this replay"},
                       {"with", "FILE", "add a scenario file or a translation; may be repeated"},
                       {"site", "URL", "the page that opens it (MINO_SITE, or " SHARE_SITE ")"},
                       FLAG_JSON,
                       {0}},
    .run = run,
};
