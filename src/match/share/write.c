/* From rules, a position and a replay to a link. */
#include "match/share/private.h"

#include "format/envelope.h"
#include "match/replay.h"
#include "platform/file.h"

#include <inttypes.h>
#include <stdlib.h>

/* Takes the value. Jansson makes none of text that is not UTF-8. */
static bool put(json_t *contents, const char *key, json_t *value, Fault *fault)
{
    return json_object_set_new(contents, key, value) == 0 ||
           fault_set(fault, "cannot make a link: out of memory, or \"%s\" is not UTF-8", key);
}

static bool put_text(json_t *contents, const char *key, const char *text, Fault *fault)
{
    return !text || put(contents, key, json_string(text), fault);
}

static bool put_sets(json_t *contents, const char *key, const char *const *sets, Fault *fault)
{
    if (!sets || !*sets)
        return true;
    json_t *list = json_array();
    while (*sets && json_array_append_new(list, json_string(*sets)) == 0)
        sets++;
    if (*sets)
        json_decref(list);
    return put(contents, key, *sets ? NULL : list, fault);
}

static bool put_position(json_t *contents, const Share *share, Fault *fault)
{
    char seed[24]; /* as text, since many readers of JSON keep 53 bits of a number */
    snprintf(seed, sizeof seed, "%" PRIu64, share->setup.seed);
    return put_text(contents, "seed", share->seeded ? seed : NULL, fault) &&
           put_text(contents, "board", share->setup.board, fault) &&
           put_text(contents, "queue", share->setup.queue, fault);
}

static bool put_rivals(json_t *contents, const Share *share, Fault *fault)
{
    if (share->rival_count == 0)
        return true;
    json_t *list = json_array();
    bool fine = put(contents, "rivals", list, fault);
    for (const Rival *rival = share->rivals; fine && rival < share->rivals + share->rival_count;
         rival++) {
        json_t *hands = rival->bot && rival->hands > 0 ? json_real(rival->hands) : NULL;
        json_t *seat = json_pack("{s:s* s:o*}", "bot", rival->bot, "hands", hands);
        fine = (json_array_append_new(list, seat) == 0 &&
                (!rival->bot || json_object_get(seat, "bot"))) ||
               put(contents, "rivals", NULL, fault);
    }
    return fine && (share->lag == 0 || put(contents, "lag", json_integer(share->lag), fault)) &&
           (share->first_to <= 1 ||
            put(contents, "first_to", json_integer(share->first_to), fault));
}

static char *read_replay(const char *path, Fault *fault)
{
    char *text = file_read(path, REPLAY_MAX_SIZE, fault);
    Match *match = text ? replay_parse(path, text, fault) : NULL;
    if (match) {
        match_free(match);
        return text;
    }
    free(text);
    return NULL;
}

static bool put_replay(json_t *contents, const Share *share, Fault *fault)
{
    if (share->replay)
        return put_text(contents, "replay", share->replay, fault);
    if (!share->replay_path)
        return true;
    char *text = read_replay(share->replay_path, fault);
    bool fine = text && put_text(contents, "replay", text, fault);
    free(text);
    return fine;
}

/* As the visitor will have them: without the author's handling, and able to start. */
static Ruleset *load(const Share *share, const Recipe *given, Fault *fault)
{
    Recipe recipe = {.stack = given->stack, .sets = given->sets, .sources = given->sources};
    recipe.edition = given->edition;
    Setup setup = {.seed = share->setup.seed,
                   .board = share->setup.board,
                   .board_name = share->setup.board_name,
                   .queue = share->setup.queue};
    Ruleset *ruleset = ruleset_load(&recipe, fault);
    if (!ruleset || (!setup.board && !setup.queue))
        return ruleset;
    Game *game = ruleset_start(ruleset, &setup, fault);
    if (game) {
        ruleset_end(game);
        return ruleset;
    }
    ruleset_free(ruleset);
    return NULL;
}

static bool put_rules(json_t *contents, const Share *share, Fault *fault)
{
    bool apart = share->rival_count > 0 && share->rival_recipe.stack;
    Ruleset *own = load(share, &share->recipe, fault);
    Ruleset *rival = own && apart ? load(share, &share->rival_recipe, fault) : NULL;
    bool fine = own && (rival || !apart) &&
                (!rival || match_suits(ruleset_rules(rival), 1, ruleset_rules(own), fault)) &&
                share_bundle(contents, ruleset_recipe(own)->sources,
                             rival ? ruleset_recipe(rival)->sources : NULL, share->files, fault) &&
                put_sets(contents, "sets", share->recipe.sets, fault) &&
                put_sets(contents, "rival_sets", apart ? share->rival_recipe.sets : NULL, fault);
    ruleset_free(own);
    ruleset_free(rival);
    return fine;
}

char *share_write(const Share *share, const char *site, Fault *fault)
{
    const char *usual = getenv("MINO_SITE");
    site = site ? site : usual && *usual ? usual : SHARE_SITE;
    json_t *contents = json_object();
    bool whole = put_rules(contents, share, fault) && put_position(contents, share, fault) &&
                 put_rivals(contents, share, fault) && put_replay(contents, share, fault) &&
                 share_check(contents, fault);
    char *text = whole ? json_dumps(contents, JSON_COMPACT | JSON_REAL_PRECISION(10)) : NULL;
    char *link = text ? envelope_seal(site, text, fault) : NULL;
    if (whole && !text)
        fault_set(fault, "out of memory");
    free(text);
    json_decref(contents);
    return link;
}
