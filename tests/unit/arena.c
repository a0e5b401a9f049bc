/* The arena against a plain model: blocks keep their bytes, and an image brings all of them back.
 */
#include "support/unit.h"

#include "core/arena.h"
#include "core/random.h"

#include <stdlib.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

enum { SLOTS = 300, IMAGES = 4 };

/* Each block is filled with one byte. */
typedef struct {
    unsigned char *blocks[SLOTS];
    size_t sizes[SLOTS];
    unsigned char fills[SLOTS];
} Model;

static void assert_filled(const unsigned char *block, size_t size, unsigned char fill)
{
    assert_true(size == 0 || (block[0] == fill && memcmp(block, block + 1, size - 1) == 0));
}

static void assert_whole(const Model *model)
{
    for (int i = 0; i < SLOTS; i++)
        assert_filled(model->blocks[i], model->sizes[i], model->fills[i]);
}

static void change_one(Arena *arena, Model *model, Random *random)
{
    int i = (int)random_below(random, SLOTS);
    int bits = random_below(random, 200) ? 2 + (int)random_below(random, 10) : 20;
    size_t size = random_below(random, 4) ? random_below(random, 1U << bits) : 0;
    unsigned char *block = arena_resize(arena, model->blocks[i], size);
    assert_true(size ? block && arena_room(block) >= size && (uintptr_t)block % 8 == 0 : !block);
    assert_filled(block, size < model->sizes[i] ? size : model->sizes[i], model->fills[i]);
    model->blocks[i] = block;
    model->sizes[i] = size;
    model->fills[i] = (unsigned char)random_next(random);
    if (block)
        memset(block, model->fills[i], arena_room(block));
}

static void images_restore_in_any_order(void **state)
{
    static Model model, saved[IMAGES];
    for (uint64_t seed = 1; seed <= 8; seed++) {
        Random random = {seed};
        Arena *arena = arena_new();
        Image images[IMAGES] = {0};
        model = (Model){0};
        for (int round = 0; round < 120; round++) {
            for (int i = 0; i < 200; i++)
                change_one(arena, &model, &random);
            assert_whole(&model);
            int which = round < IMAGES ? round : (int)random_below(&random, IMAGES);
            if (round < IMAGES || (which > 0 && random_below(&random, 2))) {
                assert_true(image_save(&images[which], arena, which > 1 ? images : NULL));
                saved[which] = model;
            } else {
                image_restore(&images[which]);
                model = saved[which];
            }
            assert_whole(&model);
        }
        for (int i = 0; i < IMAGES; i++)
            image_clear(&images[i]);
        arena_free(arena);
    }
}

static void an_image_on_a_base_holds_only_the_change(void **state)
{
    Arena *arena = arena_new();
    char *block = arena_zeros(arena, 100000);
    Image base = {0}, change = {0};
    assert_true(image_save(&base, arena, NULL));
    block[50000] = 1;
    assert_true(image_save(&change, arena, &base));
    assert_true(base.size > 100000 && change.size < 200);
    image_clear(&change);
    image_clear(&base);
    arena_free(arena);
}

static void small_blocks_that_were_freed_serve_for_other_sizes(void **state)
{
    enum { BYTES = 200000 };
    static void *blocks[BYTES / 16];
    Arena *arena = arena_new();
    for (size_t size = 16; size <= 1024; size += 8) {
        for (size_t i = 0; i < BYTES / size; i++)
            blocks[i] = arena_resize(arena, NULL, size);
        for (size_t i = 0; i < BYTES / size; i++)
            arena_resize(arena, blocks[i], 0);
        assert_true(arena_extent(arena) < 2 * BYTES);
    }
    assert_null(arena_resize(arena, NULL, (size_t)ARENA_BLOCK_MAX + 1));
    arena_free(arena);
}

static void tidying_takes_freed_blocks_out_of_the_extent(void **state)
{
    Arena *arena = arena_new();
    size_t empty = arena_extent(arena);
    void *blocks[100];
    for (int i = 0; i < 100; i++)
        blocks[i] = arena_zeros(arena, 40);
    for (int i = 0; i < 100; i++)
        arena_resize(arena, blocks[i], 0);
    assert_true(arena_extent(arena) >= empty + 4000);
    arena_tidy(arena);
    assert_int_equal(arena_extent(arena), empty);
    arena_free(arena);
}

#ifdef __SANITIZE_ADDRESS__
static void the_sanitizer_sees_what_is_free_also_after_a_restore(void **state)
{
    Arena *arena = arena_new();
    Image image = {0};
    char *kept = arena_resize(arena, NULL, 64);
    assert_true(image_save(&image, arena, NULL));
    char *later = arena_resize(arena, NULL, 64);
    arena_resize(arena, kept, 0);
    assert_true(__asan_address_is_poisoned(kept) && !__asan_address_is_poisoned(later));
    image_restore(&image);
    assert_true(!__asan_address_is_poisoned(kept) && __asan_address_is_poisoned(later));
    assert_true(__asan_address_is_poisoned(kept + 64));
    image_clear(&image);
    arena_free(arena);
}
#endif

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(images_restore_in_any_order),
        cmocka_unit_test(an_image_on_a_base_holds_only_the_change),
        cmocka_unit_test(small_blocks_that_were_freed_serve_for_other_sizes),
        cmocka_unit_test(tidying_takes_freed_blocks_out_of_the_extent),
#ifdef __SANITIZE_ADDRESS__
        cmocka_unit_test(the_sanitizer_sees_what_is_free_also_after_a_restore),
#endif
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
