/* flags: -lpthread */
/* Atomic objects, the __atomic and __sync built-ins, volatile and thread-local variables. */
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>

enum { THREADS = 3, ROUNDS = 20000 };

static atomic_int counter;
static _Atomic unsigned char narrow = 250;
static _Atomic double real;
static _Atomic unsigned long product = 1;
static atomic_flag lock = ATOMIC_FLAG_INIT;
static long guarded, legacy;
static _Thread_local int own = 5;
static __thread struct { int calls; char name[4]; } state;

static int count_calls(void)
{
    static _Thread_local int calls;
    return ++calls;
}

static void *work(void *result)
{
    for (int i = 0; i < ROUNDS; i++) {
        counter++;
        real = 0.5;
        product *= 3;
        __sync_fetch_and_add(&legacy, 2);
        while (atomic_flag_test_and_set(&lock))
            continue;
        guarded++;
        atomic_flag_clear(&lock);
        own++;
        state.calls = count_calls();
    }
    int *mine = &own;
    *(int *)result = *mine + state.calls;
    return NULL;
}

int main(void)
{
    pthread_t threads[THREADS];
    int results[THREADS], items[4] = { 1, 2, 3, 4 }, expected = 1, plain = 12;
    int *_Atomic cursor = items;
    volatile int port = 3;

    for (int i = 0; i < THREADS; i++)
        pthread_create(&threads[i], NULL, work, &results[i]);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);
    printf("%d %g %ld %ld %d %d %d\n", counter, real, guarded, legacy, results[2], own, count_calls());

    printf("%lu\n", product);
    atomic_store(&counter, 7);
    int swapped = atomic_compare_exchange_strong(&counter, &expected, 9);
    printf("%d %d\n", swapped, expected);
    swapped = atomic_compare_exchange_strong(&counter, &expected, 9);
    printf("%d %d\n", swapped, atomic_exchange(&counter, 6));
    printf("%d\n", atomic_fetch_or_explicit(&counter, 9, memory_order_relaxed));
    printf("%d\n", counter *= 3);
    printf("%d\n", narrow += 10);
    printf("%d\n", narrow--);
    cursor += 2;
    cursor++;
    atomic_thread_fence(memory_order_seq_cst);
    printf("%d %d\n", *cursor, atomic_load(&narrow));

    printf("%d\n", __atomic_sub_fetch(&plain, 2, __ATOMIC_ACQ_REL));
    printf("%d\n", __sync_val_compare_and_swap(&plain, 10, 20));
    printf("%d\n", __sync_bool_compare_and_swap(&plain, 10, 30));
    printf("%d\n", __sync_xor_and_fetch(&plain, 5));
    printf("%d\n", __sync_lock_test_and_set(&plain, 1));
    __sync_lock_release(&plain);
    __sync_synchronize();
    printf("%d\n", __atomic_load_n(&plain, __ATOMIC_ACQUIRE));

    port;
    plain = port++;
    plain += port = 10;
    port <<= 1;
    printf("%d %d\n", plain, port);
    return 0;
}
