#define MAX_DEPTH 2

struct hash_node { struct hash_node *nextNode; };

int nodeCount;
int clientBonus(void);

int addNode(struct hash_node *to, struct hash_node *node)
{
    node->nextNode = to;
    return ++nodeCount > MAX_DEPTH ? clientBonus() : 0;
}

int AddNode(void) { return -1; }
