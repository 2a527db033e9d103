#pragma once
once __FILE__ __INCLUDE_LEVEL__
