/* The lists of past games: the records, and the replays. */
#include "format/records.h"
#include "match/replay.h"
#include "platform/clock.h"
#include "ui/draw/stamp.h"
#include "ui/draw/widgets.h"
#include "ui/pages/pages.h"
#include "ui/viewer/viewer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { COLUMNS = 4 };

static const char *const column_titles[COLUMNS] = {"Score", "Lines", "Time", "Date"};
static const float column_widths[COLUMNS] = {6, 4, 5.4F, 9.4F}; /* ems */
static const float row_height = 2.1F;

typedef struct {
    Screen screen;
    List list;
    bool failed;
    Fault fault;

    ReplayList replays;
    Records records;
    size_t table;
    Box chooser; /* of the table */
} Page;

static void free_page(Screen *screen, App *app)
{
    (void)app;
    Page *page = (Page *)screen;
    replay_list_clear(&page->replays);
    records_clear(&page->records);
    free(page);
}

void replay_page_open(App *app, const char *path)
{
    Fault fault;
    if (!path)
        app_say(app, "This game has no replay");
    else if (!viewer_open(app, path, &fault))
        app_warn(app, "%s", fault.message);
}

/* Lays out the list under its column titles. */
static void begin_table(Page *page, Canvas *canvas, Box box, const char *first)
{
    Pen pen = {.size = 0.68F, .color = COLOR_DIM, .face = FACE_BOLD, .caps = true};
    Box head = box_cut_top(&box, 1.8F * canvas->em);
    list_begin(&page->list, canvas, box, row_height);
    head.x = list_row(&page->list, 0).x;
    head.w = list_row(&page->list, 0).w;
    draw_label(canvas, head, pen, first);
    pen.align = ALIGN_RIGHT;
    for (int i = COLUMNS - 1; i >= 0; i--)
        draw_label(canvas, box_cut_right(&head, column_widths[i] * canvas->em), pen,
                   column_titles[i]);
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

static void show_table(Page *page, size_t table)
{
    page->table = table;
    page->list = (List){.count = page->records.tables[table].count};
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
        show_table(page, (page->table + (nav == NAV_LEFT ? count - 1 : 1)) % count);
    } else if (list_signal(&page->list, app, signal) == NAV_CHOOSE) {
        char *path =
            record_replay_path(&page->records.tables[page->table].best[page->list.selected]);
        replay_page_open(app, path);
        free(path);
    }
}

static void draw_chooser(const Page *page, Canvas *canvas, const RecordTable *table)
{
    float em = canvas->em;
    Color arrows = page->records.count > 1 ? COLOR_ACCENT : COLOR_RAISED;
    Pen name = {.size = 1.15F, .color = COLOR_TEXT, .face = FACE_BOLD, .align = ALIGN_CENTER};
    Pen note = {.size = 0.8F, .color = COLOR_DIM, .align = ALIGN_CENTER};
    draw_round(canvas, page->chooser, 0.6F * em, COLOR_PANEL);
    Box box = box_inset(page->chooser, em, 0.4F * em);
    draw_stamp(canvas, STAMP_LEFT, box_cut_left(&box, em), arrows);
    draw_stamp(canvas, STAMP_RIGHT, box_cut_right(&box, em), arrows);
    draw_labelf(canvas, box_cut_bottom(&box, 1.2F * em), note, "%s%s%zu of %zu", table->sets,
                *table->sets ? " · " : "", page->table + 1, page->records.count);
    draw_label(canvas, box, name, table->rules);
}

static void draw_records(Screen *screen, App *app)
{
    static const Hint hints[] = {
        {"← →", "← →", "Other rules"}, {"Enter", "A", "Watch"}, {"Esc", "B", "Back"}, {0}};
    Page *page = (Page *)screen;
    Canvas *canvas = &app->canvas;
    Box box = draw_page(app, screen->title, page->records.count ? hints : hints + 2);
    if (page->records.count == 0) {
        draw_nothing(page, canvas, box, "No records yet. Play a game to its end to set one.");
        return;
    }
    const RecordTable *table = &page->records.tables[page->table];
    page->chooser = box_cut_top(&box, 3.8F * canvas->em);
    draw_chooser(page, canvas, table);
    box_cut_top(&box, 0.6F * canvas->em);
    begin_table(page, canvas, box, "Place");
    for (int i = page->list.top; i < list_end(&page->list); i++) {
        Box row = list_row(&page->list, i);
        draw_summary(canvas, &row, &table->best[i].summary, table->race);
        draw_labelf(canvas, row, (Pen){1, i == 0 ? COLOR_GOLD : COLOR_DIM, .face = FACE_BOLD}, "%d",
                    i + 1);
    }
}

void records_page_open(App *app, const Ruleset *ruleset)
{
    Page *page = app_push_new(
        app, sizeof *page,
        (Screen){
            .signal = signal_records, .draw = draw_records, .free = free_page, .title = "Records"});
    if (!page)
        return;
    page->failed = !records_load(&page->records, &page->fault);
    const RecordTable *table = records_find(&page->records, ruleset);
    if (page->records.count > 0)
        show_table(page, table ? (size_t)(table - page->records.tables) : 0);
}

/* ---- Replays */

static void signal_replays(Screen *screen, App *app, const Signal *signal)
{
    Page *page = (Page *)screen;
    screen->closed = page_back(app, signal);
    if (list_signal(&page->list, app, signal) == NAV_CHOOSE)
        replay_page_open(app, page->replays.entries[page->list.selected].path);
}

static void draw_replay(Canvas *canvas, Box row, const ReplayEntry *entry)
{
    const Summary *summary = &entry->summary;
    Pen pen = {.size = 0.95F, .color = COLOR_TEXT};
    if (entry->problem) {
        const char *slash = strrchr(entry->path, '/');
        draw_label(canvas, box_cut_right(&row, 8 * canvas->em),
                   (Pen){0.85F, COLOR_BAD, .align = ALIGN_RIGHT}, "Cannot be read");
        draw_label(canvas, row, pen, slash ? slash + 1 : entry->path);
        return;
    }
    draw_summary(canvas, &row, summary, false);
    box_cut_left(&row, draw_label(canvas, row, pen, summary->rules) + 0.6F * canvas->em);
    char seats[FIGURE_SIZE];
    snprintf(seats, sizeof seats, "match of %d", summary->seats);
    const char *tag = summary->seats > 1   ? seats
                      : *summary->practice ? "practice"
                      : summary->won       ? "complete"
                      : summary->over      ? ""
                                           : "unfinished";
    pen = (Pen){.size = 0.75F, .color = summary->won ? COLOR_GOOD : COLOR_DIM};
    if (label_width(canvas, pen, tag) < row.w)
        draw_label(canvas, row, pen, tag);
}

static void draw_replays(Screen *screen, App *app)
{
    static const Hint hints[] = {{"Enter", "A", "Watch"}, {"Esc", "B", "Back"}, {0}};
    Page *page = (Page *)screen;
    Box box = draw_page(app, screen->title, page->list.count ? hints : hints + 1);
    if (page->list.count == 0) {
        draw_nothing(page, &app->canvas, box, "No replays yet. Every game you play is kept here.");
        return;
    }
    begin_table(page, &app->canvas, box, "Rules");
    for (int i = page->list.top; i < list_end(&page->list); i++)
        draw_replay(&app->canvas, list_row(&page->list, i), &page->replays.entries[i]);
}

void replays_page_open(App *app)
{
    Page *page = app_push_new(
        app, sizeof *page,
        (Screen){
            .signal = signal_replays, .draw = draw_replays, .free = free_page, .title = "Replays"});
    if (!page)
        return;
    page->failed = !replay_list(&page->replays, &page->fault);
    page->list.count = (int)page->replays.count;
}
