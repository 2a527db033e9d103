package naming

import "testing"

func TestCases(t *testing.T) {
	for name, want := range map[string][4]string{
		"cJSON_AddItem":   {"c_json_add_item", "C_JSON_ADD_ITEM", "CJsonAddItem", "C_Json_Add_Item"},
		"sqlite3VdbeExec": {"sqlite3_vdbe_exec", "SQLITE3_VDBE_EXEC", "Sqlite3VdbeExec", "Sqlite3_Vdbe_Exec"},
		"HTTPServer":      {"http_server", "HTTP_SERVER", "HttpServer", "Http_Server"},
		"UTF8BOM":         {"utf8bom", "UTF8BOM", "Utf8bom", "Utf8bom"},
		"_tr__init_":      {"_tr_init", "_TR_INIT", "TrInit", "Tr_Init"},
		"v1_2":            {"v1_2", "V1_2", "V1_2", "V1_2"},
	} {
		if got := [4]string{Snake(name), UpperSnake(name), Camel(name), Mixed(name)}; got != want {
			t.Errorf("%s: got %v, want %v", name, got, want)
		}
	}
}
