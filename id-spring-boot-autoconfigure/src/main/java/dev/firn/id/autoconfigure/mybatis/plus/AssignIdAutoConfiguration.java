package dev.firn.id.autoconfigure.mybatis.plus;

import com.baomidou.mybatisplus.core.MybatisConfiguration;
import dev.firn.id.autoconfigure.properties.PropertyText;

import org.springframework.beans.factory.config.BeanFactoryPostProcessor;
import org.springframework.beans.factory.config.ConfigurableListableBeanFactory;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingClass;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Conditional;
import org.springframework.context.annotation.Configuration;

/**
 * Has {@code IdType.ASSIGN_ID} draw from Firn, if {@code firn.mybatis-plus.assign-id} is
 * on. It stays on with {@code firn.enabled=false}, so that an insert fails instead of
 * going back to MyBatis-Plus's ids.
 */
@AutoConfiguration
@Conditional(OnAssignId.class)
public final class AssignIdAutoConfiguration {

	AssignIdAutoConfiguration() {
	}

	@Bean
	@ConditionalOnMissingClass("com.baomidou.mybatisplus.core.MybatisConfiguration")
	static BeanFactoryPostProcessor firnAssignIdCheck() {
		return (beans) -> {
			throw PropertyText.refusal(OnAssignId.KEY, "true", "needs MyBatis-Plus, which is not on the class path.",
					"Remove the property. Plain MyBatis needs only @SnowflakeId.");
		};
	}

	@Configuration(proxyBeanMethods = false)
	@ConditionalOnClass(MybatisConfiguration.class)
	static final class WithMyBatisPlus {

		@Bean
		static Takeover firnAssignId(ConfigurableListableBeanFactory beans) {
			return new Takeover(beans);
		}

	}

}
