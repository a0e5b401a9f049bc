#include "ui/sound.h"

#include "platform/terminal.h"

#include <SDL.h>
#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

enum { SAMPLE_RATE = 48000, BUFFER_SAMPLES = 512, VOICES = 24, NOTES = 4 };

/* A plucked tone: it starts quickly and dies away. */
typedef struct {
    float start, length; /* in seconds */
    float pitch, glide;  /* in semitones: from the A at 440 Hz, and over its length */
    float gain;
} Note;

/* clang-format off */
static const Note tunes[SOUND_COUNT][NOTES] = {
    [SOUND_SHIFT] = {{0, 0.025F, 7, 0, 0.10F}},
    [SOUND_TURN] = {{0, 0.05F, 10, 4, 0.14F}},
    [SOUND_HOLD] = {{0, 0.07F, 3, 0, 0.2F}, {0.04F, 0.09F, -2, 0, 0.2F}},
    [SOUND_LOCK] = {{0, 0.08F, -14, -5, 0.4F}},
    [SOUND_DROP] = {{0, 0.13F, -12, -17, 0.55F}},
    [SOUND_CLEAR] = {{0, 0.2F, 3, 0, 0.25F}, {0.045F, 0.22F, 7, 0, 0.25F}, {0.09F, 0.32F, 10, 0, 0.25F}},
    [SOUND_ANNOUNCE] = {{0.1F, 0.3F, 22, 0, 0.12F}, {0.16F, 0.4F, 27, 0, 0.1F}},
    [SOUND_LEVEL] = {{0.15F, 0.2F, 10, 0, 0.2F}, {0.25F, 0.2F, 15, 0, 0.2F}, {0.35F, 0.5F, 22, 0, 0.2F}},
    [SOUND_COUNTDOWN] = {{0, 0.22F, 3, 0, 0.35F}},
    [SOUND_LOSE] = {{0, 0.3F, -2, 0, 0.3F}, {0.16F, 0.3F, -6, 0, 0.3F}, {0.32F, 0.3F, -9, 0, 0.3F},
                    {0.48F, 0.9F, -14, -1, 0.35F}},
    [SOUND_WIN] = {{0, 0.3F, 3, 0, 0.3F}, {0.11F, 0.3F, 7, 0, 0.3F}, {0.22F, 0.3F, 10, 0, 0.3F},
                   {0.33F, 0.9F, 15, 0, 0.35F}},
    [SOUND_MENU] = {{0, 0.035F, 15, 0, 0.1F}},
};
/* clang-format on */

typedef struct {
    Note note; /* silent if its length is 0 */
    int age;   /* in samples */
    float phase;
} Voice;

struct Speaker {
    SDL_AudioDeviceID device;
    Voice voices[VOICES];
    int next; /* the voice that was taken longest ago */
};

static float sample(Voice *voice)
{
    const Note *note = &voice->note;
    float time = (float)voice->age++ / SAMPLE_RATE - note->start;
    float along = time / note->length;
    if (along >= 1)
        voice->note.length = 0;
    if (along < 0 || along >= 1)
        return 0;
    float frequency = 440 * exp2f((note->pitch + note->glide * along) / 12);
    voice->phase = fmodf(voice->phase + frequency / SAMPLE_RATE, 1);
    float angle = 2 * (float)M_PI * voice->phase;
    float envelope = fminf(1, time / 0.003F) * (1 - along) * (1 - along);
    return note->gain * envelope * (sinf(angle) + 0.3F * envelope * sinf(2 * angle));
}

static void mix(void *context, Uint8 *stream, int size)
{
    Speaker *speaker = context;
    float *samples = (float *)(void *)stream;
    size_t count = (size_t)size / sizeof(float);
    memset(stream, 0, (size_t)size);
    for (Voice *voice = speaker->voices; voice < speaker->voices + VOICES; voice++)
        for (size_t i = 0; i < count && voice->note.length > 0; i++)
            samples[i] = fmaxf(-1, fminf(1, samples[i] + sample(voice)));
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
        if (voice->age == 0 && voice->note.length == note.length && voice->note.pitch == note.pitch)
            return true;
    return false;
}

void speaker_play(Speaker *speaker, Sound sound, int volume, int pitch)
{
    if (!speaker || volume == 0)
        return;
    SDL_LockAudioDevice(speaker->device);
    for (int i = 0; i < NOTES && tunes[sound][i].length > 0; i++) {
        Note note = tunes[sound][i];
        note.pitch += (float)pitch;
        note.gain *= powf((float)volume / 100, 1.5F);
        if (just_started(speaker, note))
            continue;
        speaker->voices[speaker->next] = (Voice){.note = note};
        speaker->next = (speaker->next + 1) % VOICES;
    }
    SDL_UnlockAudioDevice(speaker->device);
}
