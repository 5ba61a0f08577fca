package com.example.market;

import javax.sql.DataSource;

import com.baomidou.mybatisplus.core.MybatisConfiguration;
import com.baomidou.mybatisplus.core.config.GlobalConfig;
import com.baomidou.mybatisplus.core.toolkit.GlobalConfigUtils;
import com.baomidou.mybatisplus.spring.MybatisSqlSessionFactoryBean;
import dev.firn.id.autoconfigure.mybatis.TypedIdHandler;
import org.mybatis.spring.annotation.MapperScan;

import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.core.io.ClassPathResource;

@Configuration(proxyBeanMethods = false)
@MapperScan
class OwnFactory {

	@Bean
	MybatisSqlSessionFactoryBean sqlSessionFactory(DataSource dataSource) {
		MybatisConfiguration configuration = new MybatisConfiguration();
		configuration.getTypeHandlerRegistry().register(StallId.class, new TypedIdHandler<>(StallId.class));
		GlobalConfig settings = GlobalConfigUtils.defaults();
		settings.getSequence().setDatacenterId(1L);
		settings.getSequence().setWorkerId(2L);
		MybatisSqlSessionFactoryBean factory = new MybatisSqlSessionFactoryBean();
		factory.setDataSource(dataSource);
		factory.setConfiguration(configuration);
		factory.setGlobalConfig(settings);
		factory.setMapperLocations(new ClassPathResource("mapper/sales.xml"));
		return factory;
	}

}
