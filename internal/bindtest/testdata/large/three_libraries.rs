fn main() {
    unsafe {
        let list = glib::g_list_append(core::ptr::null_mut(), glib::GINT_TO_POINTER(5));
        let a = sdl2::SDL_Rect { x: 0, y: 0, w: 4, h: 4 };
        let overlap = sdl2::SDL_HasIntersection(&a, &a);
        let key = core::ffi::CStr::from_ptr(ncurses::keyname(1));
        println!("{} {overlap} {}", glib::g_list_length(list), key.to_string_lossy());
    }
}
