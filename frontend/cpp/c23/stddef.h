#undef unreachable
#define unreachable() __builtin_unreachable()
#ifndef __XLATE_NULLPTR_T
#define __XLATE_NULLPTR_T
typedef typeof(nullptr) nullptr_t;
#endif
