with C_Runtime; use C_Runtime;

package Life is
   pragma Suppress (All_Checks);

   function main return int;
end Life;
