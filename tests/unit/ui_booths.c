/* Laying the seats of a match out. */
#include "support/unit.h"

#include "match/match.h"
#include "ui/view/booths.h"

static const struct {
    Box area;
    float em;
} windows[] = {{{0, 0, 400, 340}, 10},  {{0, 15, 240, 266}, 10}, {{0, 0, 1280, 720}, 18},
               {{0, 0, 720, 1280}, 16}, {{0, 0, 3840, 400}, 11}, {{0, 0, 3840, 2160}, 45}};

static const Tenant boards[] = {{10, 22, false}, {64, 258, false}, {64, 6, false}, {4, 40, false}};

static bool holds(Box outer, Box inner)
{
    const float slack = 1; /* a well starts on a whole pixel */
    return inner.x >= outer.x - slack && inner.x + inner.w <= outer.x + outer.w + slack &&
           inner.y >= outer.y - slack && inner.y + inner.h <= outer.y + outer.h + slack;
}

static bool overlap(Box a, Box b)
{
    a = box_inset(a, 0.6F, 0.6F);
    b = box_inset(b, 0.6F, 0.6F);
    return a.w > 0 && b.w > 0 && a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h &&
           b.y < a.y + a.h;
}

static void check(const Tenant *tenants, int count, Box area, float em)
{
    Booth booths[SEATS_MAX];
    booths_arrange(tenants, count, area, em, booths);
    for (int seat = 0; seat < count; seat++) {
        const Booth *booth = &booths[seat];
        Box metered = booth->board;
        box_cut_left(&metered, -booth->cell);
        assert_true(booth->cell > 0);
        assert_true(holds(area, booth->box));
        assert_true(holds(booth->box, metered));
        assert_false(overlap(metered, booth->left) || overlap(metered, booth->right) ||
                     overlap(metered, booth->head) || overlap(metered, booth->foot));
        assert_true(!tenants[seat].large || booth->form != FORM_BARE);
        for (int other = 0; other < seat; other++) {
            assert_false(overlap(booth->box, booths[other].box));
            assert_true(tenants[other].large == tenants[seat].large ||
                        booths[other].box.h > booth->box.h);
        }
    }
}

static void test_any_seats_fit_any_window_and_keep_apart(void **state)
{
    for (size_t window = 0; window < SDL_arraysize(windows); window++) {
        for (int count = 2; count <= SEATS_MAX; count++) {
            for (int people = 0; people <= 2; people++) {
                Tenant usual[SEATS_MAX], odd[SEATS_MAX];
                for (int seat = 0; seat < count; seat++) {
                    usual[seat] = boards[0];
                    odd[seat] = boards[(size_t)(seat + count) % SDL_arraysize(boards)];
                    usual[seat].large = odd[seat].large = seat < people;
                }
                check(usual, count, windows[window].area, windows[window].em);
                check(odd, count, windows[window].area, windows[window].em);
            }
        }
    }
}

static void test_the_room_is_put_to_use(void **state)
{
    Tenant tenants[SEATS_MAX];
    Booth booths[SEATS_MAX];
    for (int seat = 0; seat < SEATS_MAX; seat++)
        tenants[seat] = (Tenant){10, 22, .large = seat == 0};
    booths_arrange(tenants, SEATS_MAX, (Box){0, 0, 1280, 720}, 18, booths);
    assert_int_equal(booths[0].form, FORM_FULL);
    assert_true(booths[0].cell >= 26 && booths[7].cell >= 11);
    assert_true(booths[1].box.x > booths[0].board.x);

    booths_arrange(tenants, SEATS_MAX, (Box){0, 0, 720, 1280}, 16, booths);
    assert_true(booths[1].box.y > booths[0].board.y + booths[0].board.h);

    tenants[1].large = true;
    booths_arrange(tenants, 2, (Box){0, 0, 400, 340}, 10, booths);
    assert_true(booths[0].cell >= 12 && booths[0].cell == booths[1].cell);
    assert_true(booths[0].board.y == booths[1].board.y && booths[0].board.x < booths[1].board.x);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_any_seats_fit_any_window_and_keep_apart),
        cmocka_unit_test(test_the_room_is_put_to_use),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
