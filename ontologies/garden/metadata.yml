mapping_set_id: https://example.org/mappings/garden-plants
mapping_set_title: Garden terms and plant anatomy
mapping_set_version: 1.0
license: https://creativecommons.org/licenses/by/4.0/
creator_id:
  - staff:7
curie_map:
  staff: https://example.org/staff/
