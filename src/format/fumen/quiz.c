#include "format/fumen/quiz.h"

#include "core/text.h"

#include <stdio.h>
#include <string.h>

static void drop_first(char *text, size_t count)
{
    memmove(text, text + count, strlen(text + count) + 1);
}

/* Reads "[T]" or "[]", in whichever brackets. */
static bool read_slot(const char **text, const char *brackets, char *letter)
{
    if (*(*text)++ != brackets[0])
        return false;
    *letter = '\0';
    if (tetromino_is_letter(**text))
        *letter = *(*text)++;
    return *(*text)++ == brackets[1];
}

bool quiz_parse(Quiz *quiz, const char *comment)
{
    if (strncmp(comment, "#Q=", 3) != 0)
        return false;
    *quiz = (Quiz){0};
    char *end = quiz->rest;
    for (const char *at = comment + 3; *at;) {
        if (text_space(at))
            at += text_space(at);
        else
            *end++ = *at++;
    }

    const char *at = quiz->rest;
    char current = 0;
    if (!read_slot(&at, "[]", &quiz->hold) || !read_slot(&at, "()", &current))
        return false;
    char after = at[strspn(at, TETROMINO_LETTERS)];
    if (after && after != ';')
        return false;

    /* With no current piece the held one takes its place. */
    if (!current) {
        current = quiz->hold;
        quiz->hold = '\0';
    }
    size_t start = (size_t)(at - quiz->rest);
    if (current)
        quiz->rest[--start] = current;
    drop_first(quiz->rest, start);
    return true;
}

/* A piece that the quiz does not offer changes nothing. */
static void use_piece(Quiz *quiz, char letter)
{
    char current = quiz->rest[0];
    if (!tetromino_is_letter(current))
        return;
    if (letter == current) {
        drop_first(quiz->rest, 1);
    } else if (letter == (quiz->hold ? quiz->hold : quiz->rest[1])) {
        drop_first(quiz->rest, quiz->hold ? 1 : 2);
        quiz->hold = current;
    }
}

void quiz_advance(char comment[static FUMEN_COMMENT_MAX + 1], char letter)
{
    Quiz quiz;
    if (!quiz_parse(&quiz, comment))
        return;
    if (letter)
        use_piece(&quiz, letter);

    /* Pieces only move or leave, so the text does not grow. */
    const char *rest = quiz.rest;
    char hold[2] = {quiz.hold};
    char current[2] = {0};
    if (tetromino_is_letter(*rest)) {
        *current = *rest++;
    } else {
        *current = *hold;
        *hold = '\0';
    }
    if (*current)
        comment += sprintf(comment, "#Q=[%s](%s)", hold, current);
    else if (*rest == ';')
        rest++;
    memcpy(comment, rest, strlen(rest) + 1);
}
