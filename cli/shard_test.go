package cli

import "testing"

func TestShardFlag(t *testing.T) {
	var s shard
	if s.String() != "0/1" {
		t.Errorf("the zero shard is %v, want the whole", &s)
	}
	if err := s.Set("3/4"); err != nil || s != (shard{3, 4}) {
		t.Errorf("3/4 gave %v, %v", &s, err)
	}
	for _, text := range []string{"", "4/4", "-1/4", "0/0", "1", "a/b", "1/2/3", "0/1000000"} {
		if s.Set(text) == nil {
			t.Errorf("%q was accepted", text)
		}
	}
}
