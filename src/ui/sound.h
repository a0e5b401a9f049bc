/* Short synthesised sounds. Without an audio device there is silence, and no error. */
#ifndef MINO_UI_SOUND_H
#define MINO_UI_SOUND_H

#include <stddef.h>

typedef enum {
    SOUND_SHIFT,
    SOUND_TURN,
    SOUND_HOLD,
    SOUND_LOCK,
    SOUND_DROP,
    SOUND_CLEAR,
    SOUND_ANNOUNCE,
    SOUND_LEVEL,
    SOUND_COUNTDOWN,
    SOUND_LOSE,
    SOUND_WIN,
    SOUND_MENU,
    SOUND_QUAD, /* a clear of four lines or more */
    SOUND_SPIN,
    SOUND_COMBO,
    SOUND_STREAK,
    SOUND_BREAK,
    SOUND_PERFECT,
    SOUND_ATTACK,
    SOUND_ALERT,
    SOUND_GARBAGE,
    SOUND_DANGER,
    SOUND_COUNT,
} Sound;

enum { SAMPLE_RATE = 48000 };

/* By the name that scripts use; SOUND_COUNT if there is none. */
Sound sound_named(const char *name);

/* Adds the start of a sound to these samples, as a speaker plays it at full volume. */
void sound_render(Sound sound, int pitch, float *samples, size_t count);

typedef struct Speaker Speaker;

/* NULL, which the other functions take as silence, if there is no device. */
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/* `volume` is 0 to 100, and `pitch` in semitones above the sound's own. */
void speaker_play(Speaker *speaker, Sound sound, int volume, int pitch);

#endif
