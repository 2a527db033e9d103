#include "util.h"

int main(void)
{
    verbosity++;
    return run();
}
