with C_Runtime; use C_Runtime;

package Libc is
   pragma Suppress (All_Checks);

   subtype size_t is unsigned_long;

   function memset (s : void_Ptr; c : int; n : size_t) return void_Ptr
      with Import, Convention => C, External_Name => "memset";
end Libc;
