int corners(int sides) { return sides; }

__attribute__((visibility("hidden"))) int edges(int sides) { return sides; }

int faces(void) { return 1; }
