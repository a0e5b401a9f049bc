#include "ui/view/logo.h"

#include "ui/view/look.h"

#include <string.h>

void draw_logo(Canvas *canvas, Box box, float cell)
{
    static const char *const rows[] = {
        "1...1.2.3..3.4444", "11.11.2.33.3.4..4", "1.1.1.2.3.33.4..4",
        "1...1.2.3..3.4..4", "1...1.2.3..3.4444",
    };
    static const Color colors[] = {COLOR_ACCENT, COLOR_GOLD, COLOR_BAD, COLOR_GOOD};
    float width = (float)strlen(rows[0]);
    box = box_center(box, width * cell, 5 * cell);
    for (size_t y = 0; y < SDL_arraysize(rows); y++)
        for (size_t x = 0; rows[y][x]; x++)
            if (rows[y][x] != '.')
                draw_tile(canvas,
                          (Box){box.x + (float)x * cell, box.y + (float)y * cell, cell, cell},
                          (Look){colors[rows[y][x] - '1'], NO_PATTERN});
}
