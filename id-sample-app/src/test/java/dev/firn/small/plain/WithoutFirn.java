package dev.firn.small.plain;

import org.springframework.boot.autoconfigure.SpringBootApplication;

/** A small JPA application with one entity, whose key comes from a sequence. */
@SpringBootApplication(proxyBeanMethods = false)
public class WithoutFirn {

}
