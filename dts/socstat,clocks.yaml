# SPDX-License-Identifier: GPL-2.0-only OR BSD-2-Clause
%YAML 1.2
---
$id: http://devicetree.org/schemas/socstat,clocks.yaml#
$schema: http://devicetree.org/meta-schemas/core.yaml#

title: Clocks whose residency socstat follows exactly

maintainers:
  - Socstat maintainers <maintainers@users.noreply.socstat.example>

description:
  Without this node socstat hears of a clock only at its first change of rate.
  The clocks named here count from load, and their rates stay known across a
  change of parent or a set that fails. They are never prepared, enabled or set.

properties:
  compatible:
    const: socstat,clocks

  clocks:
    minItems: 1
    maxItems: 256

  clock-names:
    description:
      A label of your choice for each clock. The clock itself keeps the name
      that its driver gave it.
    minItems: 1
    maxItems: 256

required:
  - compatible
  - clocks
  - clock-names

additionalProperties: false

examples:
  - |
    socstat {
        compatible = "socstat,clocks";
        clocks = <&cru 208>, <&cru 168>;
        clock-names = "gpu", "memory";
    };
