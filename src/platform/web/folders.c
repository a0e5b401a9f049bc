/* A page has a file system of its own, in memory. src/web/page/files.ts has the same paths. */
#include "platform/folders.h"

#include "platform/file.h"

char *folder_shipped(void)
{
    return file_path("/scripts");
}

char *folder_own(void)
{
    return file_path("/mino");
}

char *folder_config(void)
{
    return folder_own();
}

bool folder_is_private(const char *path)
{
    (void)path;
    return false;
}
