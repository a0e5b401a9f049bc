#include "core/fault.h"

#include "core/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

/* Formats into a fault of its own, because the arguments may point into the old one. */
PRINTF_LIKE(4, 0)
static void describe(Fault *fault, const char *file, int line, const char *format, va_list values)
{
    Fault fresh = {.line = line};
    int used = 0;
    text_copy(fresh.file, sizeof fresh.file, file);
    if (line > 0)
        used = snprintf(fresh.message, sizeof fresh.message, "%s:%d: ", fresh.file, line);
    else if (*file)
        used = snprintf(fresh.message, sizeof fresh.message, "%s: ", fresh.file);
    vsnprintf(fresh.message + used, sizeof fresh.message - (size_t)used, format, values);
    text_clean(fresh.message);
    *fault = fresh;
}

bool fault_set(Fault *fault, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    describe(fault, "", 0, format, values);
    va_end(values);
    return false;
}

bool fault_at(Fault *fault, const char *file, int line, const char *format, ...)
{
    va_list values;
    va_start(values, format);
    describe(fault, file, line, format, values);
    va_end(values);
    return false;
}

bool fault_name_seat(Fault *fault, int seat, int seats)
{
    size_t used = strlen(fault->message);
    if (seats > 1 && !strstr(fault->message, " (in seat "))
        snprintf(fault->message + used, sizeof fault->message - used, " (in seat %d)", seat);
    return false;
}
