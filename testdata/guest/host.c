/* Loads the library GUEST twice, and prints what it could change in its process. */
#include <dlfcn.h>
#include <fcntl.h>
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void on_signal(int number) { _exit(number); }

static void report(const char *when)
{
    printf("%s: signals", when);
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < 32; number++) {
        struct sigaction action;
        sigaction(number, NULL, &action);
        if (action.sa_handler != SIG_DFL && action.sa_handler != SIG_IGN || sigismember(&blocked, number))
            printf(" %d%s", number, action.sa_handler == on_signal ? "" : " taken");
    }
    stack_t stack;
    sigaltstack(NULL, &stack);
    fenv_t floats;
    fegetenv(&floats);
    int next_file = dup(1);
    close(next_file);
    printf("; stack %d; floats %x %x; files %d", stack.ss_flags, floats.__control_word, floats.__mxcsr & ~0x3f, next_file);
    char line[512];
    FILE *maps = fopen("/proc/self/maps", "r");
    while (fgets(line, sizeof line, maps))
        if (strstr(line, "[stack]"))
            printf("; %.4s", strchr(line, ' ') + 1);
    fclose(maps);
    putchar('\n');
}

static int (*work)(int);
static pthread_barrier_t step;
static struct result { int sum, rounding; } results[3];

/* It outlives the library. */
static void *worker(void *argument)
{
    struct result *result = argument;
    fesetround(FE_DOWNWARD);
    result->sum = 0;
    for (int size = 1; size < 2000; size++)
        result->sum += work(size);
    result->rounding = fegetround();
    pthread_barrier_wait(&step);
    pthread_barrier_wait(&step);
    return NULL;
}

static void visit(const char *path, int unload)
{
    void *guest = dlopen(path, RTLD_NOW);
    if (!guest) {
        puts(dlerror());
        return;
    }
    report("loaded");
    ((void (*)(const char *))dlsym(guest, "greet"))("host");
    printf("! %f\n", ((double (*)(double, double))dlsym(guest, "divide"))(1, 0));
    work = dlsym(guest, "work");
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, worker, &results[i]);
    pthread_barrier_wait(&step);
    printf("%d %d\n", work(1), ((int (*)(void))dlsym(guest, "last_count"))());
    if (unload)
        dlclose(guest);
    pthread_barrier_wait(&step);
    for (int i = 0; i < 3; i++) {
        pthread_join(threads[i], NULL);
        printf("%d %x\n", results[i].sum, results[i].rounding);
    }
    report("done");
}

int main(void)
{
    signal(SIGSEGV, on_signal);
    fesetround(FE_UPWARD);
    pthread_barrier_init(&step, NULL, 4);
    report("alone");
    visit(GUEST, 1);
    visit(GUEST, 0);
    return 3;
}
