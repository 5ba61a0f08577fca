mybatis-plus.global-config.sequence:
  datacenter-id: 1
  worker-id: 2

firn:
  mybatis-plus.assign-id: true
  layout.preset: twitter
  node:
    zone: new
    zones.new: 512-1023
