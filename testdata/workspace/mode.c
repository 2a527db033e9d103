int mode(void) { return MODE; }
