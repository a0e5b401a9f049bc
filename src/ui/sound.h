/* Short synthesised sounds. Without an audio device there is silence, and no error. */
#ifndef MINO_UI_SOUND_H
#define MINO_UI_SOUND_H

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
    SOUND_COUNT,
} Sound;

typedef struct Speaker Speaker;

/* NULL, which the other functions take as silence, if there is no device. */
Speaker *speaker_open(void);
void speaker_close(Speaker *speaker);

/* `volume` is 0 to 100, and `pitch` in semitones above the sound's own. */
void speaker_play(Speaker *speaker, Sound sound, int volume, int pitch);

#endif
