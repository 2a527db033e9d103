/* Checks setjmp in loops and branches, with several buffers, and with a saved signal mask. */
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static jmp_buf outer, inner;

static void fail(jmp_buf to, int code) { longjmp(to, code); }

static int returns_from_both(int n)
{
    volatile int progress = 1;
    if (setjmp(outer))
        return -progress;
    progress = 2;
    if (n == 0)
        fail(outer, 1);
    int code = setjmp(inner);
    if (code == 3)
        return 30 + progress;
    progress = 3;
    if (n < 3)
        fail(n == 1 ? outer : inner, 3);
    return progress;
}

static void in_a_loop(void)
{
    for (volatile int i = 0; i < 4; i++) {
        if (setjmp(inner) == 0) {
            if (i % 2)
                fail(inner, 0);
            printf("round %d went well\n", i);
        } else {
            printf("round %d failed\n", i);
        }
    }
}

/* The jump comes after control has left the branch that called setjmp. */
static int in_a_branch(int guarded)
{
    if (guarded) {
        if (setjmp(inner) != 0)
            goto failed;
    }
    if (guarded > 1 && setjmp(inner))
        return 2;
    if (guarded)
        fail(inner, 1);
    return 0;
failed:
    return 1;
}

static int counts_down(void)
{
    volatile int left = 3;
    while (setjmp(inner) < 2)
        fail(inner, --left ? 1 : 2);
    return left;
}

static void restores_mask(int saving)
{
    sigjmp_buf here;
    sigset_t set;
    sigemptyset(&set);
    sigprocmask(SIG_SETMASK, &set, NULL);
    if (sigsetjmp(here, saving) == 0) {
        sigaddset(&set, SIGUSR1);
        sigprocmask(SIG_BLOCK, &set, NULL);
        siglongjmp(here, 1);
    }
    sigprocmask(SIG_BLOCK, NULL, &set);
    printf("blocked: %d\n", sigismember(&set, SIGUSR1));
}

int main(void)
{
    for (int n = 0; n < 4; n++)
        printf("%d %d\n", returns_from_both(n), in_a_branch(n));
    in_a_loop();
    printf("%d\n", counts_down());
    restores_mask(0);
    restores_mask(1);
    return 0;
}
