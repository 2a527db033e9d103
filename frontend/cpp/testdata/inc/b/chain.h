second __FILE__
#if __has_include_next(<chain.h>)
third
#endif
