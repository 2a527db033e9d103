package platform

import (
	"errors"
	"fmt"
	"strconv"
)

// Identify gives the platform of a C compiler from its predefined macros. It refuses one that differs in any way
// that those show from the platforms that are known.
func Identify(macros map[string]string) (*Platform, error) {
	p, err := byProcessor(macros)
	if err != nil {
		return nil, fmt.Errorf("%w; xlate knows x86-64, aarch64, i686 and armhf Linux, and arm-none-eabi", err)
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
			return nil, fmt.Errorf("it has %s %s, where %s has %d",
				macros[fact.macro], fact.what, p.Name, fact.want)
		}
	}
	if method := macros["__FLT_EVAL_METHOD__"]; method != "" && method != "0" && p.Arch != I686 {
		return nil, errors.New("it computes with excess precision")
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
		return nil, errors.New("it is not Linux")
	case macros["__BYTE_ORDER__"] != "__ORDER_LITTLE_ENDIAN__":
		return nil, errors.New("it is big-endian")
	case !has("__linux__") && !has("__ARM_EABI__"):
		return nil, errors.New("it has no operating system")
	case !has("__linux__") && has("__ARM_PCS_VFP"):
		return &bare[1], nil
	case !has("__linux__"):
		return &bare[0], nil
	case has("__arm__") && !has("__ARM_PCS_VFP"):
		return nil, errors.New("it is Arm without floating-point registers")
	}
	for i := range platforms {
		if has(platforms[i].Macro) {
			return &platforms[i], nil
		}
	}
	return nil, errors.New("it has another processor")
}
