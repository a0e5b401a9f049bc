#include "ui/sound.h"

#include "core/random.h"
#include "platform/terminal.h"

#include <SDL.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>

enum { BUFFER_SAMPLES = 512, VOICES = 48, NOTES = 6 };

typedef enum {
    PLUCK, /* soft, and nearly a sine */
    BELL,  /* with an overtone that is no harmonic */
    REED,  /* with odd harmonics */
    HISS,  /* noise, which is the duller the lower its pitch */
} Timbre;

/* It starts quickly and dies away. */
typedef struct {
    Timbre timbre;
    float start, length; /* in seconds */
    float pitch, glide;  /* in semitones: from the A at 440 Hz, and over its length */
    float gain;
} Note;

/* Those that come together at a clear are in C major, and each has its own time and register. */
/* clang-format off */
static const struct {
    const char *name;
    Note notes[NOTES];
} tunes[SOUND_COUNT] = {
    [SOUND_SHIFT] = {"shift", {{PLUCK, 0, 0.025F, 7, 0, 0.10F}}},
    [SOUND_TURN] = {"turn", {{PLUCK, 0, 0.05F, 10, 4, 0.14F}}},
    [SOUND_HOLD] = {"hold", {{PLUCK, 0, 0.07F, 3, 0, 0.2F}, {PLUCK, 0.04F, 0.09F, -2, 0, 0.2F}}},
    [SOUND_LOCK] = {"lock", {{PLUCK, 0, 0.08F, -9, -2, 0.35F}}},
    [SOUND_DROP] = {"drop", {{PLUCK, 0, 0.13F, -12, -17, 0.5F}, {HISS, 0, 0.04F, 20, -12, 0.25F}}},
    [SOUND_CLEAR] = {"clear", {{PLUCK, 0, 0.2F, 3, 0, 0.25F}, {PLUCK, 0.045F, 0.22F, 7, 0, 0.25F},
                               {PLUCK, 0.09F, 0.32F, 10, 0, 0.25F}}},
    [SOUND_ANNOUNCE] = {"announce", {{PLUCK, 0.1F, 0.3F, 22, 0, 0.12F}, {PLUCK, 0.16F, 0.4F, 27, 0, 0.1F}}},
    [SOUND_LEVEL] = {"level", {{PLUCK, 0.15F, 0.2F, 10, 0, 0.2F}, {PLUCK, 0.25F, 0.2F, 15, 0, 0.2F},
                               {PLUCK, 0.35F, 0.5F, 22, 0, 0.2F}}},
    [SOUND_COUNTDOWN] = {"countdown", {{PLUCK, 0, 0.22F, 3, 0, 0.35F}}},
    [SOUND_LOSE] = {"lose", {{PLUCK, 0, 0.3F, -2, 0, 0.3F}, {PLUCK, 0.16F, 0.3F, -6, 0, 0.3F},
                             {PLUCK, 0.32F, 0.3F, -9, 0, 0.3F}, {PLUCK, 0.48F, 0.9F, -14, -1, 0.35F}}},
    [SOUND_WIN] = {"win", {{PLUCK, 0, 0.3F, 3, 0, 0.3F}, {PLUCK, 0.11F, 0.3F, 7, 0, 0.3F},
                           {PLUCK, 0.22F, 0.3F, 10, 0, 0.3F}, {PLUCK, 0.33F, 0.9F, 15, 0, 0.35F}}},
    [SOUND_MENU] = {"menu", {{PLUCK, 0, 0.035F, 15, 0, 0.1F}}},
    [SOUND_QUAD] = {"quad", {{PLUCK, 0, 0.45F, -21, 0, 0.35F}, {HISS, 0, 0.35F, 44, -24, 0.14F},
                             {REED, 0, 0.3F, 3, 0, 0.16F}, {REED, 0.04F, 0.34F, 7, 0, 0.16F},
                             {REED, 0.08F, 0.4F, 10, 0, 0.16F}, {REED, 0.12F, 0.6F, 15, 0, 0.2F}}},
    [SOUND_SPIN] = {"spin", {{REED, 0, 0.22F, -2, 24, 0.22F}, {HISS, 0, 0.2F, 15, 30, 0.15F}}},
    [SOUND_COMBO] = {"combo", {{BELL, 0.02F, 0.45F, 3, 0, 0.42F}}},
    [SOUND_STREAK] = {"streak", {{BELL, 0.17F, 0.14F, 22, 0, 0.16F}, {BELL, 0.24F, 0.4F, 22, 0, 0.18F}}},
    [SOUND_BREAK] = {"break", {{REED, 0.1F, 0.3F, -2, -14, 0.2F}}},
    [SOUND_PERFECT] = {"perfect", {{BELL, 0.2F, 0.4F, 15, 0, 0.22F}, {BELL, 0.28F, 0.4F, 19, 0, 0.22F},
                                   {BELL, 0.36F, 0.4F, 22, 0, 0.22F}, {BELL, 0.44F, 1.1F, 27, 0, 0.24F},
                                   {PLUCK, 0.44F, 1.1F, 3, 0, 0.22F}, {PLUCK, 0.44F, 1.1F, 10, 0, 0.18F}}},
    [SOUND_ATTACK] = {"attack", {{HISS, 0.05F, 0.28F, 30, 24, 0.2F}, {PLUCK, 0.05F, 0.16F, 27, -20, 0.1F}}},
    [SOUND_ALERT] = {"alert", {{REED, 0, 0.09F, -3, 0, 0.25F}, {REED, 0.11F, 0.13F, -3, 0, 0.25F}}},
    [SOUND_GARBAGE] = {"garbage", {{HISS, 0, 0.25F, -5, -12, 0.9F}, {REED, 0, 0.22F, -29, 5, 0.35F}}},
    [SOUND_DANGER] = {"danger", {{REED, 0, 0.2F, 9, 0, 0.18F}, {REED, 0.16F, 0.2F, 3, 0, 0.18F},
                                 {REED, 0.32F, 0.2F, 9, 0, 0.18F}, {REED, 0.48F, 0.25F, 3, 0, 0.18F}}},
};
/* clang-format on */

typedef struct {
    Note note; /* silent if its length is 0 */
    int age;   /* in samples */
    float phase, noise;
    Random random;
} Voice;

struct Speaker {
    SDL_AudioDeviceID device;
    Voice voices[VOICES];
    int next; /* the voice that was taken longest ago */
};

Sound sound_named(const char *name)
{
    Sound sound = 0;
    while (sound < SOUND_COUNT && strcmp(tunes[sound].name, name) != 0)
        sound++;
    return sound;
}

/* `step` is the cycles in a sample. Overtones die away before the tone does. */
static float wave(Voice *voice, float step, float envelope)
{
    voice->phase = fmodf(voice->phase + step, 4); /* a bell's overtone comes round in 4 cycles */
    float angle = 2 * (float)M_PI * voice->phase;
    if (voice->note.timbre == PLUCK)
        return sinf(angle) + 0.3F * envelope * sinf(2 * angle);
    if (voice->note.timbre == BELL)
        return sinf(angle) + 0.4F * envelope * sinf(2.75F * angle);
    if (voice->note.timbre == REED)
        return sinf(angle) + 0.33F * sinf(3 * angle) + 0.2F * envelope * sinf(5 * angle);
    float white = (float)random_below(&voice->random, 2048) / 512 - 2;
    voice->noise += (white - voice->noise) * fminf(1, 4 * step);
    return voice->noise;
}

static void render(Voice *voice, float *samples, size_t count)
{
    Note *note = &voice->note;
    for (size_t i = 0; i < count && note->length > 0; i++) {
        float time = (float)voice->age++ / SAMPLE_RATE - note->start;
        float along = time / note->length;
        if (along >= 1)
            note->length = 0;
        if (along < 0 || along >= 1)
            continue;
        float frequency = 440 * exp2f((note->pitch + note->glide * along) / 12);
        float envelope = fminf(1, time / 0.003F) * (1 - along) * (1 - along);
        samples[i] += note->gain * envelope * wave(voice, frequency / SAMPLE_RATE, envelope);
    }
}

void sound_render(Sound sound, int pitch, float *samples, size_t count)
{
    for (int i = 0; i < NOTES; i++) {
        Voice voice = {.note = tunes[sound].notes[i]};
        voice.note.pitch += (float)pitch;
        render(&voice, samples, count);
    }
}

/* Many sounds at once are squeezed, not clipped. */
static void mix(void *context, Uint8 *stream, int size)
{
    Speaker *speaker = context;
    float *samples = (float *)(void *)stream;
    size_t count = (size_t)size / sizeof(float);
    memset(stream, 0, (size_t)size);
    for (Voice *voice = speaker->voices; voice < speaker->voices + VOICES; voice++)
        render(voice, samples, count);
    for (size_t i = 0; i < count; i++)
        samples[i] = tanhf(samples[i]);
}

/* Where there is no sound card, ALSA fills standard error with complaints. */
static SDL_AudioDeviceID open_quietly(const SDL_AudioSpec *spec)
{
    int muted = terminal_mute();
    SDL_AudioDeviceID device = 0;
    if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0)
        device = SDL_OpenAudioDevice(NULL, 0, spec, NULL, 0);
    terminal_unmute(muted);
    return device;
}

Speaker *speaker_open(void)
{
    Speaker *speaker = calloc(1, sizeof *speaker);
    SDL_AudioSpec spec = {.freq = SAMPLE_RATE,
                          .format = AUDIO_F32SYS,
                          .channels = 1,
                          .samples = BUFFER_SAMPLES,
                          .callback = mix,
                          .userdata = speaker};
    if (speaker)
        speaker->device = open_quietly(&spec);
    if (!speaker || !speaker->device) {
        free(speaker);
        return NULL;
    }
    SDL_PauseAudioDevice(speaker->device, 0);
    return speaker;
}

void speaker_close(Speaker *speaker)
{
    if (speaker)
        SDL_CloseAudioDevice(speaker->device);
    free(speaker);
}

/* A slide to the wall is many shifts in one tick, which would add up to one loud click. */
static bool just_started(const Speaker *speaker, Note note)
{
    for (const Voice *voice = speaker->voices; voice < speaker->voices + VOICES; voice++)
        if (voice->age == 0 && voice->note.start == note.start &&
            voice->note.length == note.length && voice->note.pitch == note.pitch)
            return true;
    return false;
}

void speaker_play(Speaker *speaker, Sound sound, int volume, int pitch)
{
    if (!speaker || volume == 0)
        return;
    SDL_LockAudioDevice(speaker->device);
    for (int i = 0; i < NOTES && tunes[sound].notes[i].length > 0; i++) {
        Note note = tunes[sound].notes[i];
        note.pitch += (float)pitch;
        note.gain *= powf((float)volume / 100, 1.5F);
        if (just_started(speaker, note))
            continue;
        speaker->voices[speaker->next] = (Voice){.note = note};
        speaker->next = (speaker->next + 1) % VOICES;
    }
    SDL_UnlockAudioDevice(speaker->device);
}
