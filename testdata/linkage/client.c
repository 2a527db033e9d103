#define _GNU_SOURCE
#include <dlfcn.h>
#include <stdio.h>

#include "api.h"

int hook(void) { return 1000; }
int limit = 20000;

int main(void) {
    printf("%d %d %d\n", shown(NULL, (struct point){30}), only_name(),
           dlsym(RTLD_DEFAULT, "shown") == dlsym(RTLD_DEFAULT, "other_name"));
    return 0;
}
