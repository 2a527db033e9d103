#include <stdio.h>

extern int nodeCount;
int addNode(void *to, void *node), AddNode(void);
int clientBonus(void) { return 9; }

int main(void)
{
    void *node[1];
    for (int i = 0; i < 3; i++)
        printf("%d ", addNode(node, node));
    printf("%d %d\n", nodeCount, AddNode());
}
