#include "support/fuzz.h"

#include "core/random.h"
#include "core/text.h"
#include "platform/file.h"

#include <jansson.h>
#include <sys/stat.h>
#include <unistd.h>

static char path[] = "/tmp/mino-fuzz-XXXXXX";
static int file = -1;

char *fuzz_text(const uint8_t *data, size_t size)
{
    char *text = calloc(size + 1, 1);
    REQUIRE(text);
    return memcpy(text, data, size);
}

static void remove_file(void)
{
    unlink(path);
}

const char *fuzz_file(const void *data, size_t size)
{
    if (file < 0) {
        file = mkstemp(path);
        atexit(remove_file);
    }
    REQUIRE(pwrite(file, data, size, 0) == (ssize_t)size && ftruncate(file, (off_t)size) == 0);
    return path;
}

static char home[] = "/tmp/mino-fuzz-XXXXXX";
static char folder[sizeof home + 8], stored[sizeof folder + 32];

static void remove_home(void)
{
    unlink(stored);
    rmdir(folder);
    rmdir(home);
}

const char *fuzz_store(const char *name, const void *data, size_t size)
{
    if (!*stored) {
        REQUIRE(mkdtemp(home));
        snprintf(folder, sizeof folder, "%s/mino", home);
        snprintf(stored, sizeof stored, "%s/%s", folder, name);
        mkdir(folder, 0700);
        setenv("XDG_CONFIG_HOME", home, true);
        setenv("XDG_DATA_HOME", home, true);
        atexit(remove_home);
    }
    unlink(stored); /* some file systems sync a file that is truncated */
    FILE *out = fopen(stored, "wb");
    REQUIRE(out && fwrite(data, 1, size, out) == size && fclose(out) == 0);
    return stored;
}

bool fuzz_holds(const char *name, const void *data, size_t size)
{
    char *text = malloc(size + 2);
    bool same = text && file_head(name, text, size + 2) == size && memcmp(text, data, size) == 0;
    free(text);
    return same;
}

Ruleset *fuzz_rules(const char *stack)
{
    Fault fault;
    Ruleset *ruleset = ruleset_load(&(Recipe){.stack = stack}, &fault);
    if (!ruleset)
        fprintf(stderr, "%s\n", fault.message);
    REQUIRE(ruleset);
    return ruleset;
}

void fuzz_check_fault(const Fault *fault)
{
    Fault cleaned = *fault;
    text_clean(cleaned.message);
    REQUIRE(*fault->message && strcmp(cleaned.message, fault->message) == 0);
}

/* A member of an object or an array. */
typedef struct {
    json_t *parent, *value;
    const char *key;
    size_t index;
} Place;

/* Goes down from the root by chance, so that a long list does not take all the turns. */
static Place any_place(json_t *parent, Random *random)
{
    size_t count = json_object_size(parent) + json_array_size(parent);
    if (count == 0)
        return (Place){0};
    Place place = {.parent = parent, .index = random_below(random, count)};
    place.value = json_array_get(parent, place.index);
    if (json_is_object(parent)) {
        void *at = json_object_iter(parent);
        for (size_t i = 0; i < place.index; i++)
            at = json_object_iter_next(parent, at);
        place.key = json_object_iter_key(at);
        place.value = json_object_iter_value(at);
    }
    Place deeper = random_below(random, 5) ? any_place(place.value, random) : (Place){0};
    return deeper.parent ? deeper : place;
}

static json_t *any_value(json_t *root, json_t *old, Random *random)
{
    static const char odd[] =
        "[null, true, false, 0, -1, 1, 255, 256, 32767, -32768, 65536, 2147483647, -2147483648,"
        " 4294967296, 9223372036854775807, -9223372036854775808, 0.5, 1e308, \"\", \"\\u001b%s\","
        " \"../x\", \"\\ud83d\\ude00\", [], [[]], {}, \"#Q=[](T)IO;#Q=[S]()\"]";
    uint64_t way = random_below(random, 3);
    if (way == 0)
        return json_deep_copy(any_place(root, random).value);
    if (way == 1 && json_is_integer(old))
        return json_integer(json_integer_value(old) ^ (json_int_t)random_below(random, 32));
    json_t *list = json_loads(odd, 0, NULL);
    json_t *value = json_incref(json_array_get(list, random_below(random, json_array_size(list))));
    json_decref(list);
    return value;
}

static void change(json_t *root, Place place, Random *random)
{
    uint64_t way = random_below(random, 8);
    if (way == 0 && place.key)
        json_object_del(place.parent, place.key);
    else if (way == 0)
        json_array_remove(place.parent, place.index);
    else if (way == 1 && !place.key)
        json_array_insert(place.parent, place.index, place.value);
    else if (place.key)
        json_object_set_new(place.parent, place.key, any_value(root, place.value, random));
    else
        json_array_set_new(place.parent, place.index, any_value(root, place.value, random));
}

size_t fuzz_mutate_json(uint8_t *data, size_t size, size_t limit, unsigned seed)
{
    Random random = {seed};
    json_t *root = random_below(&random, 3) ? json_loadb((char *)data, size, 0, NULL) : NULL;
    Place place = any_place(root, &random);
    if (place.parent)
        change(root, place, &random);
    size_t needed = place.parent ? json_dumpb(root, NULL, 0, JSON_COMPACT) : 0;
    size = needed && needed <= limit ? json_dumpb(root, (char *)data, limit, JSON_COMPACT) : 0;
    json_decref(root);
    return size;
}
