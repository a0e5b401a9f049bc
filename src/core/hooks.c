#include "core/hooks.h"

const HookInfo hook_infos[HOOK_COUNT] = {HOOK_INFOS};
