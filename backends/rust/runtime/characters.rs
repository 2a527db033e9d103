// libc looks these up in a table of the current locale, which covers a char of either sign and EOF.
macro_rules! character_functions {
    ($($name:ident)*) => {$(
        pub fn $name(c: i32) -> i32 {
            extern "C" {
                fn $name(c: i32) -> i32;
            }
            assert!((-128..256).contains(&c), "{c} is no character");
            unsafe { $name(c) }
        }
    )*};
}
character_functions!(isalnum isalpha isblank iscntrl isdigit isgraph islower isprint);
character_functions!(ispunct isspace isupper isxdigit);
