#!/usr/bin/env bats
# SPDX-License-Identifier: GPL-2.0-only
# The binding, and each overlay on its board's tree from Debian's kernel package.

bats_require_minimum_version 1.5.0
load ../lib/board

binding=$TOP/dts/socstat,clocks.yaml

setup_file() {
	kernel_select 6.12
	kernel_prepare
	TREES=$(echo "$KERNEL_DIR"/usr/lib/linux-image-*)
	KERNEL_SRC=$(echo "$KERNEL_DIR"/usr/src/*-common)
	export TREES KERNEL_SRC
}

# Sets $output to what dt-schema has against a tree, which its status doesn't tell.
validate() { run -0 dt-validate -s "$TOP/dts" -l socstat "$1"; }

# The phandle and the number of our clock with this label.
ours() {
	local names clocks i

	read -ra names < <(fdtget "$tree" /socstat clock-names)
	read -ra clocks < <(fdtget "$tree" /socstat clocks)
	((${#clocks[@]} == 2 * ${#names[@]}))
	for i in "${!names[@]}"; do
		[[ ${names[i]} != "$1" ]] || echo "${clocks[@]:2*i:2}"
	done
}

# applies OVERLAY BOARD [LABEL NODE]...: each is the first clock of the board's own node.
applies() {
	tree=$BATS_TEST_TMPDIR/board.dtb
	"$TOP/dts/apply" "$TOP/dts/$1.dtso" "$TREES/$2.dtb" "$tree"
	validate "$tree"
	[[ $output != *socstat* ]]
	shift 2
	while (($#)); do
		[[ $(ours "$1") == $(fdtget "$tree" "$2" clocks | cut -d' ' -f1,2) ]]
		shift 2
	done
}

@test "the binding passes dt-schema, and refuses a node without names" {
	run -0 dt-doc-validate -u "$TOP/dts" "$binding"
	[[ -z $output ]]

	dtc -q -o "$BATS_TEST_TMPDIR/bad.dtb" <<-'EOF'
		/dts-v1/;
		/ {
			osc: osc { #clock-cells = <0>; };
			socstat { compatible = "socstat,clocks"; clocks = <&osc>; };
		};
	EOF
	validate "$BATS_TEST_TMPDIR/bad.dtb"
	[[ $output == *"'clock-names' is a required property"* ]]
}

@test "the RK3399 overlay names the clocks of a ROCKPro64's own CPUs, GPU and memory" {
	applies rk3399 rockchip/rk3399-rockpro64 cpu-little /cpus/cpu@0 cpu-big /cpus/cpu@100 \
		gpu /gpu@ff9a0000 memory /memory-controller
}

@test "the RK3588 overlay names those of a ROCK 5B" {
	applies rk3588 rockchip/rk3588-rock-5b cpu-little /cpus/cpu@0 cpu-big0 /cpus/cpu@400 \
		cpu-big1 /cpus/cpu@600 gpu /gpu@fb000000
}

@test "the G12B overlay names those of an ODROID-N2" {
	applies meson-g12b amlogic/meson-g12b-odroid-n2 cpu-little /cpus/cpu@0 \
		cpu-big /cpus/cpu@100 gpu /soc/gpu@ffe40000
}

@test "another SoC's tree is refused" {
	run -1 "$TOP/dts/apply" "$TOP/dts/rk3399.dtso" "$TREES/amlogic/meson-g12b-odroid-n2.dtb" \
		"$BATS_TEST_TMPDIR/out.dtb"
	[[ $output == *'no clock controller at /clock-controller@ff760000'* ]]
	[[ ! -e $BATS_TEST_TMPDIR/out.dtb ]]
}
