package com.example.depot;

import org.apache.ibatis.annotations.Insert;
import org.apache.ibatis.annotations.Mapper;

@Mapper
public interface Waybills {

	@Insert("insert into waybill (number, depot) values (#{number}, #{depot})")
	void insert(Waybill waybill);

}
