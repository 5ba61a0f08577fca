<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE mapper PUBLIC "-//mybatis.org//DTD Mapper 3.0//EN" "https://mybatis.org/dtd/mybatis-3-mapper.dtd">
<mapper namespace="com.example.market.Sales">
	<resultMap id="sale" type="com.example.market.Sale">
		<id property="id" column="id"/>
		<result property="stall" column="stall"/>
	</resultMap>

	<select id="of" resultMap="sale">select id, stall from sale where stall = #{stall}</select>
</mapper>
