package cli

import (
	"strings"
	"testing"
)

func TestTwistsCarryTheirDiscriminantInEveryFormat(t *testing.T) {
	for command, want := range map[string][]string{
		"predict":                             {"11a1 twisted by -47", "11a1 twisted by 1 ", "central value 2.8380383; analytic Sha 1"},
		"predict --format csv":                {",twist", ",24299,", ",-47"},
		"predict --format jsonl":              {`"curve":"11a1","twist":-47`, `"twist":12`},
		"traces --max-prime 7":                {`"twist":-47`, "[-2,-1,-1,-2]", "[2,1,0,2]"},
		"traces --max-prime 7 --format csv":   {"error,twist,a_2", ",5,2,1,0,2"},
		"traces --max-prime 7 --format npy":   {"('twist', '<i8')"},
		"features --bins 2 --format csv":      {"error,twist,bin_1", ",-47,"},
		"score --max-prime 50 --format jsonl": {`"twist":-47`, `"twist":1}`},
	} {
		got := rootnum(t, "", append(strings.Fields(command), "11a1", "--twist=-188,-2..7,3")...).want(t, 0, want...)
		const summary = "4 twists: 3 of rank 0 (75.0%), 1 of rank 2 (25.0%); mean rank 0.5000\n"
		if strings.HasPrefix(command, "predict") != (got.stderr == summary) {
			t.Errorf("%s says %q", command, got.stderr)
		}
	}
}

func TestAProductIsNotShownAsATwist(t *testing.T) {
	rootnum(t, "", "predict", "11a1", "--character", "-47").want(t, 0, "L(11a1) L(chi_-47), a degree 3 product", "--twist=-47")
	rootnum(t, "", "predict", "11a1", "--character", "-3", "--twist", "5", "--format", "jsonl").want(t, 0, `"degree":3`, `"conductor":"825"`)
}

func TestTwistsInFiles(t *testing.T) {
	for _, format := range []string{"csv", "jsonl"} {
		own := rootnum(t, "", "predict", "11a1", "--twist=-47,5", "--format", format).want(t, 0)
		rootnum(t, own.stdout, "predict", "--file", "-").want(t, 0, "24299", "275")
	}
	const curves = "curve,twist\n11a1,-47\n37a1,\n"
	rootnum(t, curves, "predict", "--file", "-", "--twist=-3").want(t, 0, "24299", "37a1 twisted by -3")
	rootnum(t, curves, "score", "--file", "-", "--format", "csv").want(t, statusBadRows, "no column for the row's twist")
	rootnum(t, "curve,twist\n11a1,0\n11a1,5\n", "predict", "--file", "-").want(t, statusBadRows, "no twist by 0", "275")
	rootnum(t, "curve,twist\n11a1,\"-1,103\"\n11a1,\"5, 101\"\n", "predict", "--file", "-").want(t, statusBadRows, "thousands", "twisted by 101")
	const twisted = "A,B,twist\n-25,0,5\n"
	if got := rootnum(t, twisted, "predict", "--file", "-"); got.status == 0 || !strings.Contains(got.stderr, "may be twisted already") {
		t.Errorf("%+v", got)
	}
	rootnum(t, twisted, "predict", "--file", "-", "--curve-column", "A,B").want(t, 0, " 800 ")
}

func TestMisuseOfATwistIsNamed(t *testing.T) {
	for cause, args := range map[string]string{
		"no twist by 0":               "predict 11a1 --twist 0",
		"no fundamental discriminant": "predict 11a1 --twist 2..4",
		"thousands":                   "predict 11a1 --twist 1,003",
		"smaller end first":           "predict 11a1 --twist 9..-9",
		"such as -47":                 "predict 11a1 --twist 1/2",
		"no place in a search":        "score --family [t,1] --height 5 --twist 5",
	} {
		if got := rootnum(t, "", strings.Fields(args)...).want(t, statusUsage); !strings.Contains(got.stderr, cause) {
			t.Errorf("%s: want %q in %s", args, cause, got.stderr)
		}
	}
}
