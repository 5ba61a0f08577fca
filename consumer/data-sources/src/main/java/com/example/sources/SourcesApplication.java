package com.example.sources;

import java.sql.SQLException;

import javax.sql.DataSource;

import com.alibaba.druid.pool.DruidDataSource;
import com.zaxxer.hikari.HikariDataSource;
import dev.firn.id.autoconfigure.FirnDataSource;
import net.ttddyy.dsproxy.support.ProxyDataSourceBuilder;

import org.springframework.beans.factory.config.BeanPostProcessor;
import org.springframework.boot.autoconfigure.SpringBootApplication;
import org.springframework.boot.context.properties.ConfigurationProperties;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Profile;

/** Each profile gives it another kind of DataSource. */
@SpringBootApplication
public class SourcesApplication {

	@Bean
	@Profile("druid")
	@ConfigurationProperties("spring.datasource")
	DruidDataSource druid() throws SQLException {
		DruidDataSource pool = new DruidDataSource();
		pool.setFilters("stat,wall");
		return pool;
	}

	/** Wraps Boot's pool, as tracing starters do. */
	@Bean
	@Profile("traced")
	static BeanPostProcessor tracing() {
		return new BeanPostProcessor() {
			@Override
			public Object postProcessAfterInitialization(Object bean, String name) {
				return (bean instanceof DataSource pool)
						? ProxyDataSourceBuilder.create(name, pool).logQueryBySlf4j().build() : bean;
			}
		};
	}

	/** The manual's remedy for a DataSource that routes. */
	@Profile("remedy")
	@Bean(defaultCandidate = false)
	@FirnDataSource
	@ConfigurationProperties("ids.datasource")
	HikariDataSource idsDataSource() {
		return new HikariDataSource();
	}

}
