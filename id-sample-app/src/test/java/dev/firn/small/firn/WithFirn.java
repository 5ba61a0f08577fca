package dev.firn.small.firn;

import org.springframework.boot.autoconfigure.SpringBootApplication;

/** A small JPA application with one entity, whose key comes from Firn. */
@SpringBootApplication(proxyBeanMethods = false)
public class WithFirn {

}
