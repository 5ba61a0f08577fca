firn:
  web:
    enabled: true
  series:
    invoices:
      format: INV-{yyyy}-{n:6}
      time-zone: Europe/Berlin

server:
  address: localhost

spring:
  application:
    name: firn-sample
  datasource:
    # H2 must not close itself at exit, before the node number has been released.
    url: jdbc:h2:file:./data/orders;DB_CLOSE_ON_EXIT=FALSE
    hikari:
      # With the database gone, orders and Spring's "db" health check fail after this long. Ids never wait for it.
      connection-timeout: 3000
  jackson:
    factory.constraints.read.max-document-length: 16000
  jpa:
    hibernate.ddl-auto: update
    open-in-view: false
  mvc:
    problemdetails.enabled: true

management:
  endpoints:
    web.exposure.include: health, firn, firnconsole, metrics, prometheus
  endpoint:
    health:
      show-details: always
      probes.enabled: true
