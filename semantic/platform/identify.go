package platform

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Identify gives the platform of a C compiler from the #define lines of its predefined macros. It refuses one that
// differs in any way that those macros show from the platforms that are known.
func Identify(predefined string) (*Platform, error) {
	macros := map[string]string{}
	for line := range strings.Lines(predefined) {
		name, value, _ := strings.Cut(strings.TrimPrefix(strings.TrimSpace(line), "#define "), " ")
		macros[name] = value
	}
	p, err := byProcessor(macros)
	if err != nil {
		return nil, fmt.Errorf("%w; xlate knows x86-64, aarch64, i686 and armhf Linux", err)
	}
	for _, fact := range []struct {
		macro, what string
		want        int64
	}{
		{"__SIZEOF_POINTER__", "bytes in a pointer", p.WordSize},
		{"__SIZEOF_LONG__", "bytes in a long", p.WordSize},
		{"__SIZEOF_INT__", "bytes in an int", 4},
		{"__SIZEOF_LONG_DOUBLE__", "bytes in a long double", p.LongDoubleSize},
		{"__LDBL_MANT_DIG__", "significant bits in a long double", int64(p.LongDouble.Precision)},
	} {
		if macros[fact.macro] != strconv.FormatInt(fact.want, 10) {
			return nil, fmt.Errorf("the C compiler has %s %s, where %s Linux has %d; xlate does not know that platform",
				macros[fact.macro], fact.what, p.Name, fact.want)
		}
	}
	return p, nil
}

func byProcessor(macros map[string]string) (*Platform, error) {
	has := func(name string) bool {
		_, defined := macros[name]
		return defined
	}
	switch {
	case has("__APPLE__") || has("_WIN32") || has("__unix__") && !has("__linux__") || has("__ANDROID__"):
		return nil, errors.New("the C compiler builds for another operating system")
	case !has("__linux__"):
		return nil, errors.New("the C compiler builds for no operating system")
	case macros["__BYTE_ORDER__"] != "__ORDER_LITTLE_ENDIAN__":
		return nil, errors.New("the C compiler builds for a big-endian processor")
	case has("__x86_64__"):
		return For(X8664), nil
	case has("__aarch64__"):
		return For(AArch64), nil
	case has("__i386__"):
		return For(I686), nil
	case has("__arm__") && has("__ARM_PCS_VFP"):
		return For(ARMHF), nil
	case has("__arm__"):
		return nil, errors.New("the C compiler builds for Arm without floating-point registers")
	}
	return nil, errors.New("the C compiler builds for another processor")
}
