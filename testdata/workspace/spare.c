/* No link takes this member, so neither its second mode nor its missing function matters. */
int nowhere(void);

int mode(void) { return nowhere(); }
