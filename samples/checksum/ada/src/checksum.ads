with C_Runtime; use C_Runtime;

package Checksum is
   pragma Suppress (All_Checks);

   function main (argc : int; argv : char_Ptr_Ptr) return int;
end Checksum;
