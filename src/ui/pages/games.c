/* The lists of past games: the records, and the replays. */
#include "format/progress.h"
#include "match/replay.h"
#include "platform/clock.h"
#include "ui/draw/stamp.h"
#include "ui/draw/titles.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/pages/progress.h"
#include "ui/play/play.h"
#include "ui/viewer/viewer.h"
#include "ui/words/words.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 4 };

static const char *const column_titles[COLUMNS] = {N_("Score"), N_("Lines"), N_("Time"),
                                                   N_("Date")};
static const float column_widths[COLUMNS] = {5.4F, 3.6F, 5, 8.8F}; /* ems */
static const float row_height = 2.1F;

/* What only the whole of a replay's file tells. */
typedef struct {
    bool read;
    Titles titles;
    bool race, by_bot;
} Details;

typedef struct {
    Screen screen;
    List list;
    bool failed;
    Fault fault;

    ReplayList replays;
    Details *details; /* one for each; they are read as they come into view */

    Records records;
    size_t table;
    Titles titles;
    Progress progress;
    Box chooser; /* of the table */
} Page;

static void free_page(Screen *screen, App *app)
{
    (void)app;
    Page *page = (Page *)screen;
    replay_list_clear(&page->replays);
    free(page->details);
    records_clear(&page->records);
    progress_clear(&page->progress);
    free(page);
}

void replay_page_open(App *app, const char *path)
{
    Fault fault;
    if (!path)
        app_say(app, _("This game has no replay"));
    else if (!viewer_open(app, path, &fault))
        app_warn(app, "%s", fault.message);
}

/* All zero but `read` if the file will not open. */
static Details read_details(const char *path)
{
    Fault ignored; /* opening it says why */
    Details details = {.read = true};
    Match *match = path ? replay_read(path, &ignored) : NULL;
    if (!match)
        return details;
    details.titles = titles_of(match_ruleset(match, 0));
    details.race = match_game(match, 0)->rules->race;
    details.by_bot = true;
    for (int seat = 0; seat < match_seats(match); seat++)
        details.by_bot = details.by_bot && !played_by_person(match, seat);
    match_free(match);
    return details;
}

/* Lays out the list under its column titles. */
static void begin_table(Page *page, Canvas *canvas, Box box, const char *first, float rows)
{
    Pen pen = {.size = 0.68F, .color = COLOR_DIM, .face = FACE_BOLD, .caps = true};
    Box head = box_cut_top(&box, 1.8F * canvas->em);
    list_begin(&page->list, canvas, box, rows);
    head.x = list_row(&page->list, 0).x;
    head.w = list_row(&page->list, 0).w;
    draw_label(canvas, head, pen, first);
    pen.align = ALIGN_RIGHT;
    for (int i = COLUMNS - 1; i >= 0; i--)
        draw_label(canvas, box_cut_right(&head, column_widths[i] * canvas->em), pen,
                   _(column_titles[i]));
}

/* Takes the columns off the right of the row. The figure that ranks the game stands out. */
static void draw_summary(Canvas *canvas, Box *row, const Summary *summary, bool race)
{
    char texts[COLUMNS][FIGURE_SIZE] = {0};
    figure_count(texts[0], summary->score);
    figure_count(texts[1], summary->lines);
    figure_time(texts[2], summary->seconds);
    clock_date_text(texts[3], FIGURE_SIZE, "%Y-%m-%d %H:%M", summary->date);
    for (int i = COLUMNS - 1; i >= 0; i--) {
        bool ranks = i == (race ? 2 : 0);
        Pen pen = {.size = ranks ? 0.95F : 0.85F,
                   .color = ranks ? COLOR_TEXT : COLOR_DIM,
                   .face = ranks ? FACE_BOLD : FACE_PLAIN,
                   .align = ALIGN_RIGHT,
                   .shrink = true};
        draw_label(canvas, box_cut_right(row, column_widths[i] * canvas->em), pen, texts[i]);
    }
}

static void draw_nothing(const Page *page, Canvas *canvas, Box box, const char *text)
{
    Pen pen = {.size = 1, .color = page->failed ? COLOR_BAD : COLOR_DIM, .align = ALIGN_CENTER};
    box_cut_top(&box, box.h / 3);
    draw_paragraph(canvas, box_inset(box, 3 * canvas->em, 0), pen,
                   page->failed ? page->fault.message : text);
}

/* ---- Records */

/* From the best game's replay, or else from today's scripts, or else as the table has them. */
static Titles name_table(const RecordTable *table)
{
    char *path = table->count > 0 ? record_replay_path(table->best) : NULL;
    Titles titles = read_details(path).titles;
    free(path);
    if (*titles.rules)
        return titles;
    Fault ignored;
    bool named = stack_is_named(table->rules);
    Ruleset *ruleset = named ? ruleset_load(&(Recipe){.stack = table->rules}, &ignored) : NULL;
    title_of_rules(titles.rules, ruleset ? ruleset_rules(ruleset)->name : table->rules);
    title_of_sets(titles.sets, table->sets);
    ruleset_free(ruleset);
    return titles;
}

static void show_table(Page *page, App *app, size_t index)
{
    Fault fault;
    const RecordTable *table = &page->records.tables[index];
    page->table = index;
    page->list = (List){.count = table->count};
    page->titles = name_table(table);
    progress_clear(&page->progress);
    if (!progress_load(&page->progress, table, &fault))
        app_warn(app, "%s", fault.message);
}

static void signal_records(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    size_t count = page->records.count;
    screen->closed = page_back(app, signal);
    if (count == 0)
        return;
    Nav nav = signal->nav;
    if (signal->type == SIGNAL_CLICK && box_has(page->chooser, signal->x, signal->y))
        nav = signal->x < page->chooser.x + page->chooser.w / 2 ? NAV_LEFT : NAV_RIGHT;
    if (nav == NAV_LEFT || nav == NAV_RIGHT) {
        show_table(page, app, (page->table + (nav == NAV_LEFT ? count - 1 : 1)) % count);
    } else if (list_signal(&page->list, app, signal) == NAV_CHOOSE) {
        char *path =
            record_replay_path(&page->records.tables[page->table].best[page->list.selected]);
        replay_page_open(app, path);
        free(path);
    }
}

static void draw_chooser(const Page *page, Canvas *canvas)
{
    float em = canvas->em;
    Color arrows = page->records.count > 1 ? COLOR_ACCENT : COLOR_RAISED;
    Pen name = {.size = 1.15F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_CENTER};
    Pen note = {.size = 0.8F, .color = COLOR_DIM, .align = ALIGN_CENTER};
    draw_round(canvas, page->chooser, 0.6F * em, COLOR_PANEL);
    Box box = box_inset(page->chooser, em, 0.4F * em);
    draw_stamp(canvas, STAMP_LEFT, box_cut_left(&box, em), arrows);
    draw_stamp(canvas, STAMP_RIGHT, box_cut_right(&box, em), arrows);
    Pen place = {0.8F, COLOR_DIM, .align = ALIGN_RIGHT, .shrink = true};
    draw_labelf(canvas, box_inset(box_cut_right(&box, 4.4F * em), 0.4F * em, 0), place,
                _("%zu of %zu"), page->table + 1, page->records.count);
    box_cut_left(&box, 4.4F * em);
    if (*page->titles.sets)
        draw_label(canvas, box_cut_bottom(&box, 1.2F * em), note, page->titles.sets);
    draw_label(canvas, box, name, page->titles.rules);
}

static void draw_records(Screen *screen, App *app)
{
    const Hint hints[] = {
        {"← →", "← →", _("Other rules")}, {"Enter", "A", _("Watch")}, {"Esc", "B", _("Back")}, {0}};
    Page *page = (Page *)screen;
    Canvas *canvas = &app->canvas;
    Box box = draw_page(app, screen->title, page->records.count ? hints : hints + 2);
    if (page->records.count == 0) {
        draw_nothing(page, canvas, box, _("No records yet. Play a game to its end to set one."));
        return;
    }
    const RecordTable *table = &page->records.tables[page->table];
    page->chooser = box_cut_top(&box, 3.8F * canvas->em);
    draw_chooser(page, canvas);
    box_cut_top(&box, 0.5F * canvas->em);
    float rows = (2.4F + row_height * RECORDS_KEPT) * canvas->em;
    draw_progress(canvas,
                  box_cut_top(&box, SDL_clamp(box.h - rows, 10 * canvas->em, 28 * canvas->em)),
                  &page->progress, table->race);
    box_cut_top(&box, 0.6F * canvas->em);
    begin_table(page, canvas, box, _("Place"), row_height);
    for (int i = page->list.top; i < list_end(&page->list); i++) {
        Box row = list_row(&page->list, i);
        draw_summary(canvas, &row, &table->best[i].summary, table->race);
        draw_labelf(canvas, row,
                    (Pen){1, i == 0 && record_counts(table, table->best) ? COLOR_GOLD : COLOR_DIM,
                          .face = FACE_BOLD},
                    "%d", i + 1);
    }
}

void records_page_open(App *app, const Ruleset *ruleset)
{
    Page *page = app_push_new(app, sizeof *page,
                              (Screen){.signal = signal_records,
                                       .draw = draw_records,
                                       .free = free_page,
                                       .title = N_("Records")});
    if (!page)
        return;
    page->failed = !records_load(&page->records, &page->fault);
    const RecordTable *table = records_find(&page->records, ruleset);
    if (page->records.count > 0)
        show_table(page, app, table ? (size_t)(table - page->records.tables) : 0);
}

/* ---- Replays */

static void signal_replays(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    screen->closed = page_back(app, signal);
    if (list_signal(&page->list, app, signal) == NAV_CHOOSE)
        replay_page_open(app, page->replays.entries[page->list.selected].path);
}

static double update_replays(Screen *screen, App *app, double now)
{
    Page *page = (Page *)screen;
    for (int i = page->list.top; i < list_end(&page->list); i++) {
        if (page->details[i].read)
            continue;
        const ReplayEntry *entry = &page->replays.entries[i];
        page->details[i] = read_details(entry->problem ? NULL : entry->path);
        app->dirty = true;
        return now + catalog_rest;
    }
    bool undrawn = page->list.count > 0 && (page->list.shown == 0 || app->dirty || app->signalled);
    return undrawn ? now + catalog_rest : INFINITY; /* a frame may bring others into view */
}

static bool is_by_bot(const Summary *summary, const Details *details)
{
    return details->by_bot || strcmp(summary->practice, "a bot played") == 0;
}

static const char *tag_of(char out[FIGURE_SIZE], const Summary *summary, const Details *details)
{
    if (is_by_bot(summary, details))
        return summary->seats > 1 ? _("bots") : _("bot");
    if (summary->seats > 1) {
        snprintf(out, FIGURE_SIZE, _("match of %d"), summary->seats);
        return out;
    }
    return *summary->practice ? _("practice")
           : summary->won     ? _("complete")
           : summary->over    ? ""
                              : _("unfinished");
}

static void draw_replay(Canvas *canvas, Box row, const ReplayEntry *entry, const Details *details)
{
    const Summary *summary = &entry->summary;
    Pen pen = {.size = 0.95F, .color = COLOR_TEXT, .shrink = true};
    if (entry->problem) {
        const char *slash = strrchr(entry->path, '/');
        draw_label(canvas, box_cut_right(&row, 8 * canvas->em),
                   (Pen){0.85F, COLOR_BAD, .align = ALIGN_RIGHT}, _("Cannot be read"));
        draw_label(canvas, row, pen, slash ? slash + 1 : entry->path);
        return;
    }
    draw_summary(canvas, &row, summary, details->race && summary->won);
    if (!details->read)
        return;
    char seats[FIGURE_SIZE];
    const char *tag = tag_of(seats, summary, details);
    bool bot = is_by_bot(summary, details);
    Pen note = {0.72F, .color = bot                                   ? COLOR_ACCENT
                                : summary->won && !*summary->practice ? COLOR_GOOD
                                                                      : COLOR_DIM};
    row = box_inset(row, 0, 0.2F * canvas->em);
    if (*tag || *details->titles.sets) {
        Box foot = box_cut_bottom(&row, 0.44F * row.h);
        box_cut_left(&foot, draw_label(canvas, foot, note, tag) + (*tag ? 0.6F * canvas->em : 0));
        note.color = COLOR_DIM;
        draw_label(canvas, foot, note, details->titles.sets);
    }
    draw_label(canvas, row, pen, *details->titles.rules ? details->titles.rules : summary->rules);
}

static void draw_replays(Screen *screen, App *app)
{
    const Hint hints[] = {{"Enter", "A", _("Watch")}, {"Esc", "B", _("Back")}, {0}};
    Page *page = (Page *)screen;
    Box box = draw_page(app, screen->title, page->list.count ? hints : hints + 1);
    if (page->list.count == 0) {
        draw_nothing(page, &app->canvas, box,
                     _("No replays yet. Every game you play is kept here."));
        return;
    }
    begin_table(page, &app->canvas, box, _("Game"), 2.7F);
    for (int i = page->list.top; i < list_end(&page->list); i++)
        draw_replay(&app->canvas, list_row(&page->list, i), &page->replays.entries[i],
                    &page->details[i]);
}

void replays_page_open(App *app)
{
    Page *page = app_push_new(app, sizeof *page,
                              (Screen){.signal = signal_replays,
                                       .update = update_replays,
                                       .draw = draw_replays,
                                       .free = free_page,
                                       .title = N_("Replays")});
    if (!page)
        return;
    page->failed = !replay_list(&page->replays, &page->fault);
    page->details = calloc(page->replays.count + 1, sizeof *page->details);
    if (!page->details)
        page->failed = !fault_set(&page->fault, "out of memory");
    page->list.count = page->details ? (int)page->replays.count : 0;
}
