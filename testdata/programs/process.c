/* The process is as gcc's build finds it: no runtime has touched its signals, threads or floating-point state. */
#include <fenv.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define SENDER(info) ((info)->si_pid)

static volatile sig_atomic_t caught, sender;
static _Thread_local int own = 5;

static void note(int number, siginfo_t *info, void *context)
{
    caught += number;
    sender = SENDER(info) == getpid();
}

static int ending_of(int how)
{
    int status, ends[2];
    fflush(stdout);
    if (fork() == 0) {
        if (how == 0) *(volatile int *)(long)how = 1;
        if (how == 1) abort();
        if (how == 2 && pipe(ends) == 0 && close(ends[0]) == 0) _exit(write(ends[1], "x", 1));
        if (how == 3) kill(getpid(), SIGTERM);
        _exit(9);
    }
    wait(&status);
    return WIFSIGNALED(status) ? WTERMSIG(status) : 100 + WEXITSTATUS(status);
}

static int threads(void)
{
    char line[256];
    int count = 0;
    FILE *status = fopen("/proc/self/status", "r");
    while (fgets(line, sizeof line, status))
        sscanf(line, "Threads: %d", &count);
    fclose(status);
    return count;
}

static void *work(void *size)
{
    long total = 0;
    for (int round = 0; round < 20000; round++) {
        char buffer[(long)size + round % 7];
        memset(buffer, 1, sizeof buffer);
        total += buffer[sizeof buffer - 1] + own++;
    }
    return (void *)total;
}

int main(void)
{
    struct sigaction action = {.sa_sigaction = note, .sa_flags = SA_SIGINFO}, old;
    sigset_t blocked;
    pthread_t workers[4];
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    for (int number = 1; number < 32; number++) {
        sigaction(number, NULL, &old);
        printf("%d", sigismember(&blocked, number) + 2 * (old.sa_handler != SIG_DFL));
    }
    printf("\n%d %d %d\n", threads(), fegetround(), fetestexcept(FE_ALL_EXCEPT));
    sigaction(SIGUSR1, &action, NULL);
    kill(getpid(), SIGUSR1);
    printf("%d %d\n", caught, sender);
    for (int how = 0; how < 4; how++)
        printf("%d\n", ending_of(how));
    for (long i = 0; i < 4; i++)
        pthread_create(&workers[i], NULL, work, (void *)(100 * i + 1));
    for (int i = 0; i < 4; i++) {
        void *total;
        pthread_join(workers[i], &total);
        printf("%ld %d\n", (long)total, own);
    }
    return 0;
}
