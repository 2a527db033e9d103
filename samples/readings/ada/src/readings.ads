with C_Runtime; use C_Runtime;

package Readings is
   pragma Suppress (All_Checks);

   function main return int;
end Readings;
