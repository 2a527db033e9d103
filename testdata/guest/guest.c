/* A library with all that needs a language's runtime: start-up, shut-down, threads, stack memory and output. */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local int calls = 10;
static int loads;

__attribute__((constructor)) static void arrive(void) { printf("guest arrives, %d\n", ++loads); }
__attribute__((destructor)) static void leave(void) { puts("guest leaves"); }
static void tidy(void) { puts("guest tidies up"); }

void greet(const char *name)
{
    atexit(tidy);
    printf("hello, %s", name);
    fprintf(stderr, "greeted %s\n", name);
}

static void at_thread_end(void *count) { *(int *)count = calls; }
static void *count_calls(void *key)
{
    static int count;
    pthread_setspecific(*(pthread_key_t *)key, &count);
    calls += 5;
    return &count;
}

/* A key's destructor still sees the thread's variables. */
int last_count(void)
{
    pthread_key_t key;
    pthread_t thread;
    void *count;
    pthread_key_create(&key, at_thread_end);
    pthread_create(&thread, NULL, count_calls, &key);
    pthread_join(thread, &count);
    pthread_key_delete(key);
    return *(int *)count;
}

double divide(double a, double b) { return a / b; }

int work(int size)
{
    char scratch[size];
    memset(scratch, 1, sizeof scratch);
    return scratch[size - 1] + calls++;
}
