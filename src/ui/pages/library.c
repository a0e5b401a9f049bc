/* Choosing a game: one rule set, and any modes and mods on top. */
#include "script/catalog.h"
#include "ui/draw/stamp.h"
#include "ui/draw/titles.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/play/play.h"
#include "ui/view/look.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STACK_SIZE = 2048, QUERY_SIZE = 40 };

static const char *const headings[] = {N_("Rule sets"), N_("Modes"), N_("Mods")};

typedef struct {
    Entry *entry; /* a heading has the first of its kind */
    bool heading;
} Line;

/* On offer are the entries that are marked, together with the selected one. The lines are those
 * that the query finds. */
typedef struct {
    Screen screen;
    Catalog catalog;
    bool read; /* all of it */
    Line *lines;
    List list;
    const char *declined; /* the path of one just unticked: it is selected, but not on offer */
    bool searching;
    char query[QUERY_SIZE];

    char stack[STACK_SIZE];
    Ruleset *ruleset; /* of that stack, or NULL and a fault */
    Fault fault;
    bool has_options;
    Box button, options_button;
} Page;

static bool is_heading(const void *context, int row)
{
    return ((const Page *)context)->lines[row].heading;
}

/* NULL if the query finds nothing. */
static Entry *selected(const Page *page)
{
    return page->list.count > 0 ? page->lines[page->list.selected].entry : NULL;
}

static const char *title_of(const Entry *entry)
{
    return *entry->name ? entry->name : entry->id;
}

static bool contains(const char *text, const char *query)
{
    for (; *text; text++)
        if (SDL_strncasecmp(text, query, strlen(query)) == 0)
            return true;
    return !*query;
}

/* Selects the entry with this path, or else the first. */
static void list_lines(Page *page, const char *path)
{
    List *list = &page->list;
    int above = list->selected - list->top;
    list->count = 0;
    list->selected = 1;
    for (size_t i = 0; i < page->catalog.count; i++) {
        Entry *entry = &page->catalog.entries[i];
        if (!contains(entry->id, page->query) && !contains(entry->name, page->query))
            continue;
        if (list->count == 0 || entry->kind != page->lines[list->count - 1].entry->kind)
            page->lines[list->count++] = (Line){entry, true};
        if (entry->path == path)
            list->selected = list->count;
        page->lines[list->count++] = (Line){entry, false};
    }
    list->top = list->selected - above;
}

static double update(Screen *screen, App *app, double now)
{
    Page *page = (Page *)screen;
    if (!page->read) {
        const char *path = selected(page) ? selected(page)->path : NULL;
        page->read = catalog_read(&page->catalog, catalog_slice);
        list_lines(page, path);
        app->dirty = true;
    }
    return page->read ? INFINITY : now + catalog_rest;
}

static bool on_offer(const Page *page, const Entry *entry)
{
    const Entry *chosen = selected(page);
    if (chosen && entry == chosen)
        return entry->path != page->declined;
    return entry->marked && !(chosen && entry->kind == ENTRY_RULES && chosen->kind == ENTRY_RULES);
}

static void load_offer(Page *page)
{
    char stack[STACK_SIZE] = "default";
    size_t length = 0;
    for (size_t i = 0; i < page->catalog.count && length < STACK_SIZE; i++)
        if (on_offer(page, &page->catalog.entries[i]))
            length += (size_t)snprintf(stack + length, STACK_SIZE - length, "%s%s",
                                       length ? "+" : "", page->catalog.entries[i].id);
    if (strcmp(stack, page->stack) == 0)
        return;
    memcpy(page->stack, stack, STACK_SIZE);
    ruleset_free(page->ruleset);
    page->ruleset = ruleset_load(&(Recipe){.stack = stack}, &page->fault);
    page->has_options = page->ruleset && options_offered(ruleset_recipe(page->ruleset));
}

/* There is always one rule set, and one mode at most. */
static void tick(Page *page, Entry *entry)
{
    bool ticked = entry->kind == ENTRY_RULES || !entry->marked;
    for (size_t i = 0; entry->kind != ENTRY_MOD && i < page->catalog.count; i++)
        if (page->catalog.entries[i].kind == entry->kind)
            page->catalog.entries[i].marked = false;
    entry->marked = ticked;
    page->declined = ticked ? NULL : entry->path;
}

/* A slash begins a search, and Esc ends it. True if the key was the search's. */
static bool search(Page *page, const Signal *signal)
{
    size_t length = strlen(page->query);
    SDL_Keycode symbol = signal->symbol;
    bool find = symbol == SDLK_SLASH || (signal->ctrl && symbol == SDLK_f);
    if ((signal->type != SIGNAL_PRESS && signal->type != SIGNAL_REPEAT) ||
        !(page->searching || find))
        return false;
    if (find || signal->nav == NAV_BACK) {
        page->searching = find;
        memset(page->query, 0, sizeof page->query);
    } else if (symbol == SDLK_BACKSPACE) {
        page->query[length - (length > 0)] = '\0';
    } else if (symbol <= ' ' || symbol > '~') {
        return false;
    } else if (length + 1 < QUERY_SIZE) {
        page->query[length] = (char)symbol;
    }
    list_lines(page, selected(page) && !*page->query ? selected(page)->path : NULL);
    return true;
}

static bool asks_for_options(const Page *page, const Signal *signal)
{
    if (signal->type == SIGNAL_CLICK)
        return !page->screen.closed && box_has(page->options_button, signal->x, signal->y);
    return signal_asks_for_options(signal);
}

static void take_signal(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    if (search(page, signal))
        return;
    screen->closed = page_back(app, signal);
    if (!selected(page))
        return;
    bool click = signal->type == SIGNAL_CLICK;
    Nav nav = list_signal(&page->list, app, signal);
    if (selected(page)->path != page->declined)
        page->declined = NULL;
    bool sideways = (nav == NAV_LEFT || nav == NAV_RIGHT) && signal->type == SIGNAL_PRESS;
    if (nav == NAV_MARK || sideways || (click && nav == NAV_CHOOSE)) {
        tick(page, selected(page));
        app_sound(app, SOUND_TURN, 0);
    } else if (asks_for_options(page, signal)) {
        load_offer(page);
        options_page_open(app, &(Recipe){.stack = page->stack});
    } else if (click ? !screen->closed && box_has(page->button, signal->x, signal->y)
                     : nav == NAV_CHOOSE) {
        Fault fault;
        load_offer(page);
        if (!play_open(app, &(Launch){.recipe.stack = page->stack}, &fault))
            app_warn(app, "%s", fault.message);
    }
}

/* ---- Drawing */

static void draw_line(const Page *page, Canvas *canvas, int row)
{
    const Line *line = &page->lines[row];
    const Entry *entry = line->entry;
    float em = canvas->em;
    Box box = list_row(&page->list, row);
    if (line->heading) {
        draw_heading(canvas, box, _(headings[entry->kind]));
        return;
    }
    Box mark = box_center(box_cut_left(&box, em), em, em);
    draw_round(canvas, mark, entry->kind == ENTRY_MOD ? em / 4 : em,
               entry->marked ? COLOR_ACCENT : color_fade(COLOR_FAINT, 0.45F));
    if (entry->marked)
        draw_stamp(canvas, STAMP_TICK, mark, COLOR_BACK);
    box_cut_left(&box, 0.7F * em);
    Pen tag = {.size = 0.72F, .color = entry->fault ? COLOR_BAD : COLOR_DIM, .align = ALIGN_RIGHT};
    if (entry->fault || entry->own)
        box_cut_right(&box, draw_label(canvas, box, tag, entry->fault ? _("broken") : _("yours")) +
                                em / 2);
    draw_label(canvas, box, (Pen){1, COLOR_TEXT, .shrink = true}, S_(title_of(entry)));
}

/* In the grid that lets them be largest. */
static void draw_pieces(App *app, const Rules *rules, Box box)
{
    Point size = largest_piece(rules);
    int columns = 1;
    float cell = 0;
    for (int across = 1; across <= rules->kind_count; across++) {
        int down = (rules->kind_count + across - 1) / across;
        float fits =
            fminf(box.w / (float)(across * (size.x + 1)), box.h / (float)(down * (size.y + 1)));
        fits = fminf(fits, 1.2F * app->canvas.em);
        if (fits >= cell) {
            cell = fits;
            columns = across;
        }
    }
    int rows = (rules->kind_count + columns - 1) / columns;
    Box slot = {.w = cell * (float)(size.x + 1), .h = cell * (float)(size.y + 1)};
    for (int kind = 0; kind < rules->kind_count; kind++) {
        int row = kind / columns;
        int in_row = SDL_min(columns, rules->kind_count - row * columns);
        Box grid = box_center(box, slot.w * (float)in_row, slot.h * (float)rows);
        slot.x = grid.x + slot.w * (float)(kind % columns);
        slot.y = grid.y + slot.h * (float)row;
        draw_piece(app, rules, kind, slot, cell, 1);
    }
}

static void draw_offer(Page *page, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    const Rules *rules = ruleset_rules(page->ruleset);
    float em = canvas->em;
    char title[LABEL_SIZE];
    Pen facts = {.size = 0.82F, .color = COLOR_DIM, .align = ALIGN_CENTER, .shrink = true};
    Pen label = {1, COLOR_BACK, FACE_BOLD, ALIGN_CENTER, .shrink = true};
    draw_labelf(canvas, box_cut_bottom(&box, 1.4F * em), facts, "mino play %s", page->stack);
    box_cut_bottom(&box, 0.4F * em);
    page->button = box_cut_bottom(&box, 2.5F * em);
    draw_round(canvas, page->button, em / 2, COLOR_ACCENT);
    draw_labelf(canvas, box_inset(page->button, em, 0), label, _("Play %s"),
                title_of_rules(title, rules->name));
    if (page->has_options) {
        box_cut_bottom(&box, em / 2);
        page->options_button = box_cut_bottom(&box, 2.2F * em);
        label.color = COLOR_TEXT;
        draw_round(canvas, page->options_button, em / 2, COLOR_RAISED);
        draw_label(canvas, page->options_button, label, _("Options"));
    }
    box_cut_bottom(&box, em);

    draw_round(canvas, box, em / 2, look_board(&app->settings, rules));
    facts.color = color_fade(color_against(look_board(&app->settings, rules)), 0.6F);
    draw_labelf(
        canvas, box_cut_bottom(&box, 2.4F * em), facts,
        P_("%d × %d · %d piece · %d next%s", "%d × %d · %d pieces · %d next%s", rules->kind_count),
        rules->width, rules->height, rules->kind_count, rules->preview,
        actions_have(rules->actions, ACTION_HOLD) ? _(" · hold") : "");
    draw_pieces(app, rules, box_inset(box, em / 2, em / 2));
}

static void draw_detail(Page *page, App *app, Box box)
{
    Canvas *canvas = &app->canvas;
    const Entry *entry = selected(page);
    float em = canvas->em;
    Pen text = {.size = 0.92F, .color = COLOR_DIM};
    box = draw_card(canvas, box);
    draw_label(canvas, box_cut_top(&box, 1.8F * em),
               (Pen){1.35F, COLOR_TEXT, FACE_BOLD, .shrink = true}, S_(title_of(entry)));
    box_cut_top(&box, 0.4F * em);
    Box most = {box.x, box.y, box.w, 10 * em};
    box_cut_top(&box,
                fmaxf(4 * em, draw_paragraph(canvas, most, text, S_(entry->description))) + em);
    page->button = page->options_button = (Box){0};
    text.color = COLOR_BAD;
    if (page->ruleset)
        draw_offer(page, app, box);
    else
        draw_paragraph(canvas, box, text, page->fault.message);
}

static void draw_query(const Page *page, Canvas *canvas, Box *column)
{
    float em = canvas->em;
    Box box = box_cut_top(column, 2.1F * em);
    box_cut_top(column, 0.3F * em);
    draw_round(canvas, box, em / 2, page->searching ? COLOR_RAISED : COLOR_PANEL);
    box = box_inset(box, 0.75F * em, 0);
    draw_keycap(canvas, &box, ALIGN_RIGHT, page->searching ? "Esc" : "/", COLOR_DIM);
    if (page->searching)
        draw_labelf(canvas, box, (Pen){.size = 1, .color = COLOR_TEXT}, "%s|", page->query);
    else
        draw_label(canvas, box, (Pen){.size = 0.9F, .color = COLOR_DIM}, _("Search"));
}

static void draw(Screen *screen, App *app)
{
    Page *page = (Page *)screen;
    Canvas *canvas = &app->canvas;
    load_offer(page);
    const Hint hints[] = {{"Enter", "A", _("Play")},
                          {"Space", "Y", _("Tick, to combine")},
                          {page->has_options && !page->searching ? "O" : NULL,
                           page->has_options ? "X" : NULL, _("Options")},
                          {"Esc", "B", _("Back")},
                          {0}};
    Box box = draw_page(app, screen->title, hints);
    Box column = box_cut_left(&box, 0.38F * box.w);
    draw_query(page, canvas, &column);
    list_begin(&page->list, canvas, column, 1.9F);
    for (int row = page->list.top; row < list_end(&page->list); row++)
        draw_line(page, canvas, row);
    box_cut_left(&box, canvas->em);
    box.h = fminf(box.h, 40 * canvas->em);
    if (selected(page))
        draw_detail(page, app, box);
    else
        draw_label(canvas, box, (Pen){1, COLOR_DIM, .align = ALIGN_CENTER},
                   _("Nothing has such a name"));
}

/* ---- Opening and closing */

static void free_page(Screen *screen, App *app)
{
    (void)app;
    Page *page = (Page *)screen;
    ruleset_free(page->ruleset);
    catalog_free(&page->catalog);
    free(page->lines);
    free(page);
}

static bool stack_has(const char *stack, const char *id)
{
    for (size_t length; *stack; stack += length + (stack[length] == '+')) {
        length = strcspn(stack, "+");
        if (length == strlen(id) && strncmp(stack, id, length) == 0)
            return true;
    }
    return false;
}

static bool list_entries(Page *page, const char *stack)
{
    if (!catalog_list(&page->catalog, &page->fault))
        return false;
    if (page->catalog.count == 0)
        return fault_set(&page->fault, "no rule files were found");
    page->lines = calloc(page->catalog.count + SDL_arraysize(headings), sizeof(Line));
    if (!page->lines)
        return fault_set(&page->fault, "out of memory");
    page->list = (List){.is_heading = is_heading, .context = page, .sticky = true};
    for (size_t i = 0; i < page->catalog.count; i++)
        page->catalog.entries[i].marked = stack_has(stack, page->catalog.entries[i].id);
    page->read = catalog_read(&page->catalog, catalog_start);
    const Entry *first = page->catalog.entries;
    for (size_t i = 0; i < page->catalog.count; i++)
        if (page->catalog.entries[i].marked && page->catalog.entries[i].kind == ENTRY_RULES)
            first = &page->catalog.entries[i];
    list_lines(page, first->path);
    page->list.top = 0;
    tick(page, selected(page));
    return true;
}

void library_page_open(App *app, const char *stack)
{
    Page *page = app_push_new(app, sizeof *page,
                              (Screen){.signal = take_signal,
                                       .update = update,
                                       .draw = draw,
                                       .free = free_page,
                                       .title = N_("All games")});
    language_scan(&app->language);
    if (page && !list_entries(page, stack)) {
        app_warn(app, "%s", page->fault.message);
        page->screen.closed = true;
    }
}
