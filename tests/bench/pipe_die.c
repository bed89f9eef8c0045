/* The least that a simulator can be: one die, so that what is timed is the farm. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void)
{
    puts("{\"playfarm\": 1, \"version\": \"1\"}");
    char *line = NULL;
    size_t room = 0;
    while (fflush(stdout) == 0 && getline(&line, &room, stdin) > 0) {
        fputs("{\"runs\": [", stdout);
        const char *separator = "";
        for (char *at = strrchr(line, '['); (at = strchr(at, '"')) != NULL; at++) {
            printf("%s{\"roll\": %llu}", separator, 1 + strtoull(at + 1, &at, 10) % 6);
            separator = ", ";
        }
        puts("]}");
    }
    free(line);
    return 0;
}
