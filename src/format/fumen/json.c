/* Pages as JSON. On the way in, what a page leaves out is what it would inherit. */
#include "format/fumen/digits.h"

static json_t *piece_json(Tetromino piece)
{
    if (!piece.letter)
        return json_null();
    Point at[TETROMINO_CELLS];
    tetromino_cells(piece, at);
    return json_pack("{ss# ss si si s[[ii][ii][ii][ii]]}", "piece", &piece.letter, 1, "orientation",
                     orientation_names[piece.orientation], "x", piece.x, "y", piece.y, "cells",
                     at[0].x, at[0].y, at[1].x, at[1].y, at[2].x, at[2].y, at[3].x, at[3].y);
}

static json_t *page_json(const FumenPage *page)
{
    json_t *rows = json_array();
    for (int y = field_height(&page->field) - 1; y >= 0; y--)
        json_array_append_new(rows, json_stringn(page->field.rows[y], FUMEN_WIDTH));
    return json_pack("{so ss# so ss s{sb sb sb sb sb}}", "field", rows, "garbage",
                     page->field.garbage, FUMEN_WIDTH, "operation", piece_json(page->piece),
                     "comment", page->comment, "flags", "lock", page->lock, "rise", page->rise,
                     "mirror", page->mirror, "colorize", page->colorize, "quiz", page->quiz);
}

json_t *fumen_to_json(const Fumen *fumen)
{
    json_t *pages = json_array();
    for (int i = 0; i < fumen->count; i++)
        json_array_append_new(pages, page_json(&fumen->pages[i]));
    return json_pack("{so}", "pages", pages);
}

/* A misspelt key would otherwise pass for one left out. `keys` ends with NULL. */
static bool check_keys(json_t *object, const char *what, const char *const *keys, Fault *fault)
{
    if (!json_is_object(object))
        return fault_set(fault, "%s must be an object", what);
    for (void *at = json_object_iter(object); at; at = json_object_iter_next(object, at)) {
        const char *const *known = keys;
        while (*known && strcmp(*known, json_object_iter_key(at)) != 0)
            known++;
        if (!*known)
            return fault_set(fault, "\"%.40s\" is not a key of %s", json_object_iter_key(at), what);
    }
    return true;
}

/* A member that is null counts as left out. */
static json_t *member(json_t *object, const char *key)
{
    json_t *value = json_object_get(object, key);
    return json_is_null(value) ? NULL : value;
}

static bool read_row(json_t *json, char row[FUMEN_WIDTH], Fault *fault)
{
    const char *text = json_string_value(json);
    if (!text || strlen(text) != FUMEN_WIDTH || strspn(text, CODES "_#") != FUMEN_WIDTH)
        return fault_set(fault, "a row must be a string of %d cells, each one of %s", FUMEN_WIDTH,
                         CODES);
    for (int x = 0; x < FUMEN_WIDTH; x++)
        row[x] = (char)(text[x] == '_' ? '.' : text[x] == '#' ? 'X' : text[x]);
    return true;
}

static bool read_rows(json_t *rows, Field *field, Fault *fault)
{
    size_t count = json_array_size(rows);
    if (!json_is_array(rows) || count > FUMEN_HEIGHT)
        return fault_set(fault, "field must be a list of at most %d rows", FUMEN_HEIGHT);
    memset(field->rows, '.', sizeof field->rows);
    for (size_t i = 0; i < count; i++)
        if (!read_row(json_array_get(rows, i), field->rows[count - 1 - i], fault))
            return fault_set(fault, "field, row %zu: %s", i + 1, fault->message);
    return true;
}

static bool read_place(json_t *operation, const char *key, int *place, Fault *fault)
{
    json_t *json = json_object_get(operation, key);
    return (json_is_number(json) && tetromino_coordinate(json_number_value(json), place)) ||
           fault_set(fault, "operation.%s must be a whole number within the field", key);
}

/* The cells follow from the rest, and are not read. */
static bool read_piece(json_t *json, Tetromino *piece, Fault *fault)
{
    static const char *const keys[] = {"piece", "orientation", "x", "y", "cells", NULL};
    if (!check_keys(json, "operation", keys, fault))
        return false;
    const char *letter = json_string_value(json_object_get(json, "piece"));
    if (!letter || !tetromino_is_letter(*letter) || letter[1])
        return fault_set(fault, "operation.piece must be one letter of " TETROMINO_LETTERS);
    piece->letter = *letter;

    const char *name = json_string_value(json_object_get(json, "orientation"));
    while (name && piece->orientation < ORIENTATIONS &&
           strcmp(name, orientation_names[piece->orientation]) != 0)
        piece->orientation++;
    if (!name || piece->orientation == ORIENTATIONS)
        return fault_set(fault, "operation.orientation must be \"0\", \"R\", \"2\" or \"L\"");
    return read_place(json, "x", &piece->x, fault) && read_place(json, "y", &piece->y, fault);
}

static bool read_flags(json_t *json, FumenPage *page, Fault *fault)
{
    static const char *const keys[] = {"lock", "rise", "mirror", "colorize", "quiz", NULL};
    bool *flags[] = {&page->lock, &page->rise, &page->mirror, &page->colorize, &page->quiz};
    if (!check_keys(json, "flags", keys, fault))
        return false;
    for (int i = 0; keys[i]; i++) {
        json_t *value = member(json, keys[i]);
        if (value && !json_is_boolean(value))
            return fault_set(fault, "flags.%s must be true or false", keys[i]);
        if (value)
            *flags[i] = json_is_true(value);
    }
    return true;
}

static bool add_page(Fumen *fumen, json_t *json, Fault *fault)
{
    static const char *const keys[] = {"field", "garbage", "operation", "comment", "flags", NULL};
    char inherited[FUMEN_COMMENT_MAX + 1];
    FumenPage page = fumen_next_page(fumen, inherited);
    json_t *value = NULL;
    if (!check_keys(json, "a page", keys, fault))
        return false;
    if ((value = member(json, "field")) && !read_rows(value, &page.field, fault))
        return false;
    if ((value = member(json, "garbage")) && !read_row(value, page.field.garbage, fault))
        return fault_set(fault, "garbage: %s", fault->message);
    if ((value = member(json, "operation")) && !read_piece(value, &page.piece, fault))
        return false;
    if ((value = member(json, "comment")) && !(page.comment = (char *)json_string_value(value)))
        return fault_set(fault, "comment must be a string");
    if ((value = member(json, "flags")) && !read_flags(value, &page, fault))
        return false;
    return fumen_add(fumen, &page, fault);
}

bool fumen_from_json(Fumen *fumen, const char *name, const char *text, Fault *fault)
{
    *fumen = (Fumen){0};
    json_error_t error;
    json_t *root = json_loads(text, JSON_DECODE_ANY, &error);
    if (!root)
        return fault_at(fault, name, error.line > 0 ? error.line : 0, "this is not JSON: %s",
                        error.text);
    json_t *pages = json_object_get(root, "pages");
    bool read = json_array_size(pages) > 0 ||
                fault_at(fault, name, 0, "expected {\"pages\": [...]} with at least one page");
    for (size_t i = 0; read && i < json_array_size(pages); i++)
        if (!add_page(fumen, json_array_get(pages, i), fault))
            read = fault_at(fault, name, 0, "page %zu: %s", i + 1, fault->message);
    json_decref(root);
    return read;
}
